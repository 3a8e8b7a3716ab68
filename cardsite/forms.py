from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """`{{ form }}` gives the site's own fields."""

    form_template_name = "components/form.html"
