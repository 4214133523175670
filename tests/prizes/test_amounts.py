"""Amounts as entry forms write them."""

from decimal import Decimal

import pytest

from crosstab.base.findings import Refusal
from crosstab.prizes import prize_file


def read(*amounts, **above):
    prizes = [{"name": f"P{at}", "amounts": own} for at, own in enumerate(amounts)]
    return prize_file.from_settings({"prize": prizes, **above}, "prizes.toml")


@pytest.mark.parametrize(
    ("written", "amounts", "currency"),
    [
        ("2,000/1,500", "2000 1500", ""),
        ("$500-300-200", "500 300 200", "$"),
        ("500 kr", "500", "kr"),
        ("kr. 1 000,- / 500,-", "1000 500", "kr"),
        ("500:- 300:- 200:-", "500 300 200", ""),
        ("₹1,00,000/-; ₹50,000/-", "100000 50000", "₹"),
        ("1.250,50 € – 62,50 €", "1250.50 62.50", "€"),
        ("CHF 1'000, 500, 49.50", "1000 500 49.50", "CHF"),
        ("R$ 1.500", "1500", "R$"),
        ("£100 £50 £25", "100 50 25", "£"),
        ("$500 $300", "500 300", "$"),
        ("500,300,200", "500 300 200", ""),
        ("1000,500", "1000 500", ""),
        ("12,50", "12.50", ""),
        ("100,000", "100000", ""),
        ("500/", "500", ""),
    ],
)
def test_a_text_is_read(written, amounts, currency):
    file = read(written)
    assert list(file.prizes[0].amounts) == [Decimal(one) for one in amounts.split()]
    assert file.currency == currency


@pytest.mark.parametrize(
    "written",
    ["-50", "100 cup", "100 CUP", "5k", "3x50", "100 + 50", "1,2345", "0.125", "€", "1e9", "12€50"],
)
def test_what_is_no_money_is_refused(written):
    with pytest.raises(Refusal, match="Give numbers"):
        read(written)


@pytest.mark.parametrize(
    ("written", "cure"), [("100,50", "100/50 or 100.50"), ("500 300", "500/300 or 500300")]
)
def test_what_may_be_one_amount_or_two_is_refused(written, cure):
    with pytest.raises(Refusal, match=cure):
        read(written)


def test_a_comma_for_thousands_in_a_list_is_refused():
    with pytest.raises(Refusal, match='Write 1500, or for two places "1/500"'):
        read([1, 500, 750])
    with pytest.raises(Refusal, match="Write 12500"):
        read([20000, 12, 500])


@pytest.mark.parametrize(
    ("written", "amounts"), [([50, 100], [50, 100]), ([0, 100], [0, 100]), ("1/500", [1, 500])]
)
def test_amounts_may_rise_where_no_comma_can_be_the_cause(written, amounts):
    assert list(read(written).prizes[0].amounts) == amounts


def test_a_file_has_one_currency():
    assert read("50", "40 KR", [30], currency="kr.").currency == "kr."
    with pytest.raises(Refusal, match="Keep to one"):
        read("$50", "€40")
    with pytest.raises(Refusal, match="Keep to one"):
        read("$50", currency="€")
