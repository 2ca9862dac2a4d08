from importlib import import_module

from django.apps import AppConfig

from campaigns._signals import edited


class EncountersConfig(AppConfig):
    name = "encounters"

    def import_models(self) -> None:
        super().import_models()
        import_module("encounters.history.models")

    def ready(self) -> None:
        edited.connect(import_module("encounters.play._rule_changes").tell_fights)
        edited.connect(import_module("encounters.play._mending").after_edit)
