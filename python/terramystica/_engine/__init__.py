"""A private `Position`, and what is done with one: starting, notation and stored forms."""
