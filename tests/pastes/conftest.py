import pytest


@pytest.fixture
def email():
    return """\
Subject: Re: Hello

Hi Dana,

Hope you are well. Since Tuesday the CSV export times out for every account with more than ten
thousand invoices. It would be great if we could schedule exports overnight.

Thanks for your help!

Best regards,
Sam Example
Head of Finance Operations | Example Ltd

On Mon, 3 Mar 2025 at 09:12, Dana <dana@example.com> wrote:
> The billing dashboard crashes for some customers. Could you add your account number?
"""
