"""What readers see and do, for every host: a scene in, a view out."""
