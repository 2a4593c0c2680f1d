import pytest

from generator.text.file_names import name_from_file, with_capitals

NAMELESS = [
    "IMG_00536", "IMG_0536 2", "img-20250301-WA0004", "DSC01234", "DSCF0042 (1)", "P1010023",
    "PXL_20250301_101522123.MP", "20250301_101522", "WhatsApp Image 2025-03-01 at 10.15.22",
    "Screenshot 2025-03-01 at 9.15.22 PM", "Scan0003", "3F2504E0-4F89-11D3-9A0C-0305E82C3301",
    "IMG_0042", "IMG_E0042-edited", "_DSC0042", "image0", "images (3)", "download",
    "Untitled design",
    "Capture d’écran 2024-05-01 à 10.15.22", "pexels-some-one-4588047", "000036", "2020-12-01",
    "FB_IMG_1588888888888", "118765432_10158765432_8765432109876_n", "photo_2021-03-04_12-30-45",
    "FullSizeRender", "Copy of IMG_0042", "0042", "scan 3", "image", "07", "a8f3b2c1d9",
    "shutterstock_1234567", "signal-2024-01-02-101112_002",
]  # fmt: skip
AS_TYPED = [
    "Mia 2024", "1984", "Sam 100", "Photo of Gran", "R2D2", "Airbus A380", "Jean-Luc", "PayPal",
    "iPhone", "3 Little Pigs", "101 Dalmatians", "Cup final", "Night", "P", "Dr. Lee",
    "おばあちゃん", "Anne-Marie and Tom", "AT&T", "Mum & Dad", "جدتي", "Route 66", "E1", "7",
]  # fmt: skip
TIDIED = {
    "2020-12-01-cake": "Cake",
    "my_dog_rex (2)": "My Dog Rex",
    "20201201_153012_grandma_rose": "Grandma Rose",
    "IMG_0042 Mia at the beach": "Mia at the beach",
    "mia-at-the-beach": "Mia at the Beach",
    "oma und opa 24.12.2019": "Oma und Opa",
    "Rex - Copy (2)": "Rex",
    "Copy of Rex": "Rex",
    "03 - Anna": "Anna",
    "12_uncle_bob_final_v2": "Uncle Bob",
    "acme-logo-300x200@2x": "Acme Logo",
    "teddy-removebg-preview": "Teddy",
    "tía%20rosa.JPG": "Tía Rosa",
    "myDogRex": "My Dog Rex",
    "t-shirt": "T-shirt",
    "anna-schmidt": "Anna Schmidt",
    "03 Grandpa": "Grandpa",
    "rex2": "Rex 2",
    "cake_001": "Cake",
    "犬 001": "犬",
    "ケーキのコピー": "ケーキ",
    "cake20201201": "Cake",
    "Anne-Marie_2019-07-14": "Anne-Marie",
}


@pytest.mark.parametrize(
    ("stem", "name"), (dict.fromkeys(NAMELESS, "") | {n: n for n in AS_TYPED} | TIDIED).items()
)
def test_a_files_name_is_written_as_a_person_would(stem, name):
    assert with_capitals(name_from_file(stem)) == name
