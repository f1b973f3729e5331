"""The window around the photos: menus, sidebar, search bar, status line, and what joins them."""
