"""The viewer: one photo large, with a filmstrip of its neighbours."""
