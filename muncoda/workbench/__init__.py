"""The HTTP application of `muncoda open`: thin routes over `Workspace` and `Network`, and its own views."""
