"""Controls joined to a picture. Python draws every frame, and the browser shows it."""
