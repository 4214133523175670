"""The main job as a page on this computer. The browser holds the files, the server nothing."""
