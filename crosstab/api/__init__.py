"""The one pipeline that the command line, the local page and the library call."""
