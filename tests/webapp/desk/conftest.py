import pytest

from webapp.corpus import pipeline
from webapp.corpus.models import Article


class Editor:
    def __init__(self, browser):
        self.browser = browser

    def do(self, page, action, **fields):
        version = self.browser.get(page).context["version"]
        response = self.browser.post(page, {"action": action, "version": version, **fields})
        assert response.status_code == 303, [str(message) for message in response.context["messages"]]

    def publish(self):
        sheets = [sheet for sheet, _ in self.browser.get("/desk").context["drafts"]]
        self.do(
            "/desk",
            "publish",
            sheet=[each.pk for each in sheets],
            **{f"version-{each.pk}": each.version for each in sheets},
        )
        pipeline.finish(Article.objects.all())

    def undo_last(self):
        self.do("/desk", "undo", change=self.browser.get("/desk").context["history"][0].pk)


@pytest.fixture
def editor(town, signed_in):
    return Editor(signed_in("edna", "Editors"))
