import pytest


@pytest.fixture
def email_set_up(settings):
    settings.EMAIL_IS_SET_UP = True
