from django.apps import AppConfig


class OneOffsConfig(AppConfig):
    name = "rules.one_offs"
    verbose_name = "One-off cards"

    def ready(self) -> None:
        from cardsite.accounts.guests import merging
        from rules.one_offs.personal_data import keep_the_newer_entries

        merging.connect(keep_the_newer_entries)
