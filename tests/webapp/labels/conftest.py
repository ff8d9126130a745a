import pytest

from webapp.corpus.models import Sentence


@pytest.fixture
def editor(town, signed_in):
    return signed_in("edna", "Editors")


@pytest.fixture
def label():
    def give(browser, opening, field, value, **more):
        ref = Sentence.objects.get(text__startswith=opening).ref
        answer = browser.post("/labels/give", {"ref": ref, "field": field, "value": value, **more})
        assert answer.status_code == 200, answer.content
        return answer.json()

    return give
