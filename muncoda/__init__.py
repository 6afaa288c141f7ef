"""Compare documents as a multilayer network of word pairs, stored in Neo4j."""

__version__ = "0.1.0"
