"""Where stock HeidelTime and the model differ on the same documents."""
