"""By default no credential or personal number reaches the index, and figures, dates and identifiers stay."""

import csv
import json
import random
import re
import string
import zipfile

import pytest
from real_text import addresses

import longgen
from longgen.core.errors import InputError
from longgen.storage.dataset import open_dataset

RANDOM = random.Random(0)


def made_up(length, alphabet=string.ascii_letters + string.digits):
    """Return the random part of a token. Whole tokens are not written out here, where a scanner would report them."""
    return "".join(RANDOM.choices(alphabet, k=length))


def private_key(lines=25, kind="RSA PRIVATE KEY"):
    return "\n".join([f"-----BEGIN {kind}-----", *(made_up(64) for _ in range(lines)), f"-----END {kind}-----"])


# Each has the text before a value, the value, and the text after it.
SECRETS = [
    ("Use ", f"ghp_{made_up(36)}", " for the release."),
    ("The live key is ", f"sk_live_{made_up(24)}", "."),
    ("Maps (", f"AIza{made_up(35)}", "), as agreed."),
    ("Try “", f"hf_{made_up(34, string.ascii_letters)}", "”, then."),
    ("请用", f"glpat-{made_up(20)}", "。"),
    ("It is ", f"AKIA{made_up(16, string.ascii_uppercase)}", ", in the old account."),
    ("aws_secret_access_key = ", made_up(40), ""),
    ("Authorization: Bearer ", made_up(40), ""),
    ("GET /v1/items?limit=5&access_token=", made_up(32), "&page=2"),
    ("Connect to postgres://app:", "Xk39fjs8", "@db.acme.io/shop."),
    ("Server=db;User Id=sa;Password=", "Gr8!horse", ";Pooling=true"),
    ("Here it is:\n", private_key(), "\nKeep it safe."),
    ("", private_key(100, "PGP PRIVATE KEY BLOCK"), ""),
    ("Your password is ", "Tr0ub4dor&3", ". Change it soon."),
    ("The password for the staging database is ", "swordfish", "."),
    ("I have reset your password to ", "Winter2024!", " for now."),
    ("user: ann\npassword: ", "letmein", "\nport: 5432"),
    ("> > Password: ", "hunter22", ""),
    ("**Password:** `", "open sesame", "`"),
    ("Your new password:\n\n    ", "k3Lp9zQw", "\n\nThanks"),
    ("export DB_PASS=", "s3cr3tvalue", ""),
    ("mysql --password ", "hunter22", " shop"),
    ('{\\"password\\": \\"', "blue-otter", '\\", \\"id\\": 7}'),
    ("<password>", "blueotter", "</password>"),
    ("client_secret: ", "tawny-owl-1987", ""),
    ("Das Passwort lautet ", "Sommer2024", "."),
    ("Пароль: ", "Zima2024x", ""),
    ("密码是", "abc12345", "，请保密。"),
    ("My PIN is ", "4821", "."),
    ("password: ", "Blue;Horse,77&x", ""),
    ("mysql://app:", "p@ssW0rd99", "@db.acme.io/shop"),
    ("PrivateKey = ", f"{made_up(43)}=", ""),
    ("- name: DB_PASSWORD\n  value: ", "otter77x", ""),
    ("password: |\n  ", "otter77x", ""),
    ("define('DB_PASSWORD', '", "wp!Kd83ns", "');"),
    ('smtp.login("reports", "', "Autumn2024!", '")'),
    ("mysql -u root -p", "R00tB33r9", " shop"),
    ("Ann: what's the wifi pw?\nBo: ", "Sunfl0wer#12", ""),
    ("Staging login: admin / ", "Stag1ng#24", ""),
    ("Passphrase: ", "green otter window salt", ""),
    ("| Site | Password |\n|---|---|\n| Shop | ", "otter", " |"),
]
NUMBERS = [
    ("Charge ", "4111 1111 1111 1111", " 12/26 please.", "[CARD]"),
    ("Pay with ", "5500-0000-0000-0004", ".", "[CARD]"),
    ("My Amex: ", "378282246310005", "", "[CARD]"),
    ("Please use ", "4012888888881881", " for it.", "[CARD]"),
    ("My card is ", "4111 1111\n1111 1111", ".", "[CARD]"),
    ("Send it to ", "DE89 3704 0044 0532 0130 00", " BIC below.", "[ACCOUNT]"),
    ("To ", "GB82WEST12345698765432", ".", "[ACCOUNT]"),
    ("Hers is ", "536-22-8145", ".", "[ID]"),
    ("SSN: ", "123456789", "", "[ID]"),
    ("My social security number is ", "123 45 6789", ".", "[ID]"),
    ("NI number ", "QQ 12 34 56 C", ".", "[ID]"),
    ("Passport no. ", "X1234567", ", issued in 2020.", "[ID]"),
    ("Ana (", "12345678Z", ") firma.", "[ID]"),
    ("他的号码", "11010519491231002X", "。", "[ID]"),
    ("Sort code 20-45-77, account ", "63748291", ".", "[ACCOUNT]"),
    ("Aadhaar ", "2341 2341 2346", "", "[ID]"),
]
PHONES = ["+44 20 7946 0958", "020 7946 0958", "(202) 555-0143", "202.555.0143", "+1 555 123 4567", "Tel: 2025550143"]
ORDINARY = [
    "On 2024-03-14 or 01.02.2024 we paid $1,234,567.89 for part 12345678, in 1990-2004.",
    "Sales were 4111 1111 1111 1111 2020 4521 and 125 340 2019 in all, up +1.2345678901 or +12 345 678.",
    "ISBN 0306406152, order no. 202-555-0143, invoice 4012888888881881, filing 0001018724-19-000004.",
    "Week 01 02 03 04 05 06 07, from 01/01/04 01/02/04, units 800-843 1993 and 966 966–1385.",
    "Social Security paid 1,234,567 people, and 900-12-3456 is a part.",
    "The password is required. A password must have 8 characters. Enter a password to continue.",
    "Passwords are hashed with sha256, and the password is base64-encoded.",
    "password: ${DB_PASSWORD}\ntoken: <your token>\napi_key: xxxxxxxxxxxxxxxxxxxx\npassword: null",
    "The key is 256 bits, and the token is the word 'dog'. The PW JT9D-7A is an engine.",
    "Clone git@github.com:acme/shop.git or ssh://deploy@host.org/x, then add logo@2x.png and react@18.2.0.",
    "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 made call_oIHazX6yQrB8hUwl4cRilFKj at 1700000000123.",
    "Mobile 12 450 13 210 and Mobile: 1142930000 subscribers, at 250-500-1000 rpm, under Agreement No. 045-22-1987.",
    "First pass: 1200rpm. --- PASS: TestParse2. Le mot de passe est obligatoire. Account No. 400100 is sales.",
    '{"password": "This field is required."}',
    "void SetPassword(const CS3ProxyOptions& proxy); c_string password\n    CS3ProxyOptions& proxy",
    "idempotency_key: 7b1f8c2e-4d3a-4e9b-a1c5-9f0e2d6b8a47",
]
CODE = """import os

LIMIT = 4012888888881881


@pytest.mark.slow
@pytest.fixture
def connect(password: str, token=None, secret_key=hashlib.sha256(seed)):
    password = password2 or os.environ["DB_PASSWORD"]
    label = input("password: ") + " again"
    scores = q@k.transpose(-2, -1) + a@b.data
    return login(password=self.password, token=tokens[0], key="name")"""


@pytest.fixture
def masked(index, save):
    """The texts of some documents as the index has them, and its summary."""

    def run(texts, **options):
        corpus = index(save("a.jsonl", [{"text": text} for text in texts]), holdout=0, **options)
        return [corpus.document(n).text for n in range(len(corpus))], corpus.summary()

    return run


def test_secrets_are_masked_and_the_text_around_them_stays(masked):
    texts, summary = masked(map("".join, SECRETS))
    assert texts == [f"{before}[SECRET]{after}" for before, _, after in SECRETS]
    assert summary["redacted"] == {"secrets": len(SECRETS)}


def test_card_account_and_identity_numbers_are_masked(masked):
    texts, summary = masked("".join(case[:3]) for case in NUMBERS)
    assert texts == [before + mark + after for before, _, after, mark in NUMBERS]
    assert summary["redacted"] == {"cards": 5, "accounts": 3, "identity_numbers": 8}


def test_figures_dates_identifiers_and_talk_about_passwords_stay(masked):
    texts, summary = masked(ORDINARY)
    assert texts == ORDINARY and summary["redacted"] == {}


def test_a_password_is_masked_where_it_comes_again_with_no_label(masked):
    assert masked(["Did k3Lp9zQw work? The password is k3Lp9zQw."])[0] == [
        "Did [SECRET] work? The password is [SECRET]."
    ]


def test_code_keeps_its_names_and_loses_its_literal_secrets(index, save):
    secrets = f'\n\n\nPASSWORD = "hunter"\nSTRIPE_KEY = \'{made_up(32)}\'\nCARD = "4012888888881881"'
    text = index(save("app.py", CODE + secrets)).document(0).text
    assert text == CODE + '\n\n\nPASSWORD = "[SECRET]"\nSTRIPE_KEY = \'[SECRET]\'\nCARD = "[CARD]"'


def test_each_address_and_phone_number_has_one_stand_in_in_every_document(masked):
    addresses = ["Ann.Lee@acme.com", "ann.lee@acme.com", "bo@acme.com", "ann.lee@other.org"]
    texts, summary = masked([*addresses, *PHONES, "From: bo at acme.com (Bo)"])
    ann, again, bo, namesake = (text.split("@") for text in texts[:4])
    assert ann == again and ann[0] not in (bo[0], namesake[0]) and ann[1] == bo[1] != namesake[1]
    assert ann[1].endswith(".example") and texts[-1] == f"From: {texts[2]} (Bo)"
    london, national, washington, dotted, other, bare = (re.search(r"\+999[\d-]+", text)[0] for text in texts[4:-1])
    assert london == national != washington == dotted == bare != other
    assert summary["redacted"] == {"emails": 5, "phones": 6}


def test_redact_true_gives_marks_and_false_changes_nothing(masked):
    text = "Mail ann@acme.com or ring 020 7946 0958. The password is k3Lp9zQw."
    assert masked([text], redact=True)[0] == ["Mail [EMAIL] or ring [PHONE]. The password is [SECRET]."]
    assert masked([text], redact=False)[0] == [text]


def test_json_stays_json(masked):
    record = {"ssn": 536228145, "phone": 2025550143, "note": "Write to\nann@acme.com", "total": 536228145}
    (text,), _ = masked([json.dumps(record)], redact=True)
    assert json.loads(text) == {"ssn": "[ID]", "phone": "[PHONE]", "note": "Write to\n[EMAIL]", "total": 536228145}


def test_a_column_s_name_says_what_its_cells_are_and_no_row_is_lost(index, save):
    lines = [
        f"{4012888888881881},{536228100 + n},{2025550100 + n},otter{'abc'[n % 3]},{536228100 + n}" for n in range(60)
    ]
    path = save("people.csv", "\n".join(["order,ssn,phone,password,revenue", *lines]))
    block = index(path, table=True, holdout=0, redact=True).document(0)
    rows = list(csv.reader(block.text.split("\n")))[1:]
    assert rows == [["4012888888881881", "[ID]", "[PHONE]", "[SECRET]", str(536228100 + n)] for n in range(60)]
    assert block.metadata["types"] == "text text text text number"


def test_a_record_s_other_fields_are_masked_by_their_names(index, save):
    record = {"text": "The lock opens.", "password": "otter", "floor": 3}
    assert index(save("a.jsonl", [record])).document(0).metadata == {"floor": "3", "password": "[SECRET]"}


def test_a_question_whose_answer_is_masked_is_not_asked(index, save):
    context = "The password is otter77. Write to ann@acme.com about the lock."
    answers = ["otter77", "ann@acme.com", "the lock"]
    corpus = index(
        save("qa.jsonl", [{"question": "What?", "answer": a, "context": context} for a in answers]), holdout=1
    )
    kept = [question.answers[0] for question in corpus.side(True).questions]
    assert len(kept) == 2 and all(answer in corpus.document(0).text for answer in kept)
    assert corpus.summary()["questions"]["masked"] == 1


def test_init_and_generate_leave_out_credential_files_and_say_so(tmp_path, save):
    for n, text in enumerate(list(addresses().values())[:40]):
        save(f"notes/{n}.md", text[:6000])
    save("notes/secrets.md", "How we keep our secrets.")
    save("notes/Trade secrets.txt", "What the law says of them.")
    names = ["id_rsa", "passwords.csv", "prod.env", "secrets.yaml", "server.pem"]
    for name in names:
        save(f"notes/{name}", "site,word\nshop,plumtree\nbank,plumtree\n")
    with zipfile.ZipFile(tmp_path / "notes/old.zip", "w") as archive:
        archive.writestr("deploy.key", "plumtree")
    longgen.init(tmp_path / "notes", out=tmp_path / "c.yaml", max_length="2k")
    splits = {"train": {"rows": 40, "lengths": ["2k"]}}
    made = longgen.generate(tmp_path / "c.yaml", set={"tasks": ["documents"], "splits": splits}, out=tmp_path / "d")
    text = " ".join(row["text"] for row in open_dataset(tmp_path / "d").rows("train"))
    assert "plumtree" not in text and made["manifest"]["corpus"]["documents"] == 42
    assert made["manifest"]["corpus"]["credential_files"] == sorted([*names, "old.zip/deploy.key"])
    assert any("key or credential files" in note and "id_rsa" in note for note in made["notes"])
    assert longgen.corpus(tmp_path / "notes/prod.env", redact=False)["documents"] == 1
    with pytest.raises(InputError, match=r"prod\.env is a key or credential file; set redact to false"):
        longgen.corpus(tmp_path / "notes/prod.env")


def test_the_command_turns_masking_off(cli, save):
    path = save("a.txt", "Write to ann@acme.com.")
    assert "emails 1" in cli("corpus", path).stdout and "emails" not in cli("corpus", path, "--no-redact").stdout
