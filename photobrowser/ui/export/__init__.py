"""The dialog for an export, and what the window remembers and says about one."""
