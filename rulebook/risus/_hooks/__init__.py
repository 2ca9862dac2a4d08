"""The three sets of hooks that a `Rule` inherits: for rolls and fights, for sheets, and for pages."""
