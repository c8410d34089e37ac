"""Make labelled data and models. Tagging never imports this package."""
