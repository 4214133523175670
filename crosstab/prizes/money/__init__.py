"""Who gets what, under each rule of allocation."""
