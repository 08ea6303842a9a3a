import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathshift.readers.geo.titles import title_groups


@pytest.mark.parametrize(
    ("titles", "groups"),
    [
        ("C1|C2|T1|T2", "C|C|T|T"),
        ("WT, biological rep 1|WT, biological rep 2|KO (replicate A)|KO (repB)", "WT|WT|KO|KO"),
        ("repA-KO 1|repA-KO 2|repair 1|repair 2", "KO|KO|repair|repair"),
        ("FRD1 1|FRD1 2|FRD440 1|FRD440 2", "FRD1|FRD1|FRD440|FRD440"),
        ("1_FRD1|2_FRD1|1_FRD440|2_FRD440", "FRD1|FRD1|FRD440|FRD440"),
        ("sh1_rep1|sh1_rep2|sh2_rep1|sh2_rep2", "sh1|sh1|sh2|sh2"),
        ("P1 24h|P2 24h|P1 48h|P2 48h", "P 24h|P 24h|P 48h|P 48h"),
        ("day 1|day 7|0.5 uM|5 uM", "day 1|day 7|0.5 uM|5 uM"),
        ("MW1_CoV2_1|MW2_CoV2_2|MW3_mock_1|MW4_mock_2", "MW_CoV2|MW_CoV2|MW_mock|MW_mock"),
        ("29M patient's|32M patient\u2019s", "M patient's|M patient's"),
        ("CD4+ 1|CD4+ 2|CD4- 1|CD4- 2", "CD4+|CD4+|CD4-|CD4-"),
        ("p53+/+_1|p53+/+_2|p53-/-_1|p53-/-_2", "p53+/+|p53+/+|p53-/-|p53-/-"),
        ("HCMV-2|HCMV-3|HCMV_B11-1|HCMV_B11-2", "HCMV|HCMV|HCMV_B11|HCMV_B11"),
        ("ctrl-rep1|ctrl-rep2|1-KO|2-KO", "ctrl|ctrl|KO|KO"),
        ("1|2", "1|2"),
    ],
)
def test_replicate_numbers_go_and_conditions_stay(titles, groups):
    assert title_groups(titles.split("|")) == groups.split("|")


@given(st.lists(st.text("ab12 _-h", max_size=8), max_size=8), st.randoms())
def test_a_group_does_not_depend_on_the_order_of_samples(titles, random):
    shuffled = random.sample(titles, len(titles))
    assert sorted(zip(titles, title_groups(titles), strict=True)) == sorted(
        zip(shuffled, title_groups(shuffled), strict=True)
    )
