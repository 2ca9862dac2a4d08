"""Turns of phrase in a schtick's prose, and the moment that each hints at. The surest come first."""

_YOU = r"(?:you|he|she|it|they|(?:the|this) foe)"

CLUES = (
    (
        rf"\b{_YOU} (?:dies?|falls?|drops? dead|go(?:es)? down|(?:is|are) (?:killed|slain|defeated|taken out))\b"
        r"|\b(?:on|upon) death\b|\blast (?:act|breath)\b",
        "when you go down",
    ),
    (r"\bfail\w* (?:an |your )?up check", "when you fail an Up Check"),
    (r"\bup check", "when you pass an Up Check"),
    (r"\bmarks? of death\b", "when you gain a Mark of Death"),
    (r"\b(?:drop|down|take out|kill)\w* (?:a|one|any|two)\b[\w ]{0,12} mooks?\b", "when you drop a mook"),
    (r"\bmiss(?:es)? (?:you|him|her|them|(?:the|this) foe)\b|\battack against you fails\b", "when you are missed"),
    (r"(?<!a )\bhits? (?:you|him|her|(?:the|this) foe)\b|\b(?:being|when|are|is) (?:hit|struck)\b", "when you are hit"),
    (rf"\b{_YOU} (?:take|suffer)s?\b[\w ]{{0,20}} (?:wound|damage)", "when you take wounds"),
    (r"\bsuccessful\b[\w ]{0,20} attack|\bon a hit\b|\b(?:after|on) hitting\b|\bwhen you wound\b", "when you hit"),
    (r"\bfailed\b[\w ]{0,20} attack|\bon a miss\b|\bafter missing\b", "when you miss"),
    (r"\b(?:ally|friend|comrade)\b[\w ]{0,20} (?:is hit|takes)\b", "when an ally is hit"),
    (r"\bdodg", "when you dodge"),
    (r"\breload", "when you reload"),
    (r"\binitiative\b|\b(?:start|beginning|top) of (?:a|the|each|every) sequence\b", "when a sequence starts"),
    (r"\b(?:start|beginning) of (?:a|the|each|every|any) (?:fight|combat)\b", "when the fight starts"),
    (r"\b(?:after|end of) (?:a|the|each|every|any) (?:fight|combat)\b", "when the fight ends"),
    (r"\bfail\w*\b[\w ]{0,20} check", "when you fail a check"),
    (r"\b(?:attacked|attackers?|attacks? (?:you|against))\b", "when you are attacked"),
)
