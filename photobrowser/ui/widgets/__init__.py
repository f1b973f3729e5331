"""Small widgets and the theme, which know nothing of a library."""
