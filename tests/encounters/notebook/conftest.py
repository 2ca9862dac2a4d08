import pytest

from tests.encounters.notebook.book import Book
from tests.making import make_character


@pytest.fixture
def book(gm_client, campaign):
    make_character(campaign, "Ann: Sailor (4), Cook (3)")
    make_character(campaign, "Bo: Thief (3)")
    return Book(gm_client, campaign)
