"""What the menus, buttons and drops do with an open library."""
