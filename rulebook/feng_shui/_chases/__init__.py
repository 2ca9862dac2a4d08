"""Vehicle chases: a fight in which some of the combatants are in vehicles."""
