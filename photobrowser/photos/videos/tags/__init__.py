"""What a video says about itself: its length, dates, position, camera and texts."""
