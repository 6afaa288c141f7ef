"""Words to pairs and layers."""
