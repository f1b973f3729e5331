"""Work in the background. No thread but the window's touches Qt: `scheduler` says why."""
