from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.sharing import merge_memberships
        from cardsite.accounts.guests import merging

        merging.connect(merge_memberships)
