"""The looks that a campaign can have. `static/css/looks.css` gives each its colours and type, in light and dark."""

LOOKS = {
    "": "Parchment",
    "doodle": "Doodle",
    "neon": "Neon",
    "noir": "Noir",
    "pulp": "Pulp",
    "greenwood": "Greenwood",
}
