"""Positions as JSON data. The manual's page on the game lists the fields and their defaults."""

FORMAT = "terramystica-position"
VERSION = 1

# The names of the bits of terra::OfferFlag and terra::Extra.
OFFER_FLAGS = ("counts", "taken", "refused", "late", "camp", "same_build")
EXTRAS = ("shipping", "digging", "portal")

CHOICE_COUNTS = ("favors", "towns", "bridges", "ravens", "cult_due", "tokens_due")
