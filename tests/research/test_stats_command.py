"""`falcon stats` on files of samples, as programs and spreadsheets write them."""

import json
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pytest

from falcon import stats
from falcon.cli import main
from falcon.stats._files import read_file

MU, SIGMA = -0.25, 1.5
SAMPLES = stats.sample(MU, SIGMA, 1200, seed=1)
FLAGS = ("--mu", str(MU), "--sigma", str(SIGMA))


def lines(template):
    return "".join(template.format(z=z, i=i) for i, z in enumerate(SAMPLES))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "samples.csv"


@pytest.mark.parametrize(
    "text",
    [
        lines("{z}\n"),
        lines("{z}\r"),
        lines("{z} "),
        lines("{z:.18e}\n"),
        lines('"{z}"\r\n\r\n'),
        lines("{z},00\n"),
        lines("{z}\n").replace("-", "\N{MINUS SIGN}"),
        str(SAMPLES.tolist()),
        "# made by hand\nMy draws, run 3\n\nz\n" + lines("{z},,\n") + ",,\n",
        ",0\n" + lines("{i},{z}\n"),
        "index,result\n" + lines("{i},{z}\n"),
        "static const int z[1200] = {" + lines("{z}, ").replace("0, 0,", "0,\n0,")[:-2] + "};\n",
        "i sample trials bytes\n" + lines("{i} {z} 1 2\n"),
        "My samples\n" + lines("{z} ") + "\n#TODO more\n",
        'My draws\n""\nsample\n' + lines("{z}\n"),
        lines("{z}\n").replace("-", "\N{FULLWIDTH HYPHEN-MINUS}"),
        "\r" * 300_000 + lines("{z}\r\r\n"),
    ],
    ids=range(17),
)
def test_samples_alone(path, text):
    path.write_bytes(text.encode())
    with path.open("rb") as file:
        assert read_file(file).values["sample"].tolist() == SAMPLES.tolist()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("sample,mu,sigma\n" + lines("{z},-0.25,1.5\n"), "utf-8"),
        ("Sigma, Z, Mu\r\n" + lines("1.5, {z}, -.25\r\n"), "utf-8-sig"),
        ("sep=;\nRésultats;;\n;;\nz;µ;sigma\n" + lines("{z};-0,25;1,500\n") + ";;\n", "cp1252"),
        ("z\t\u03bc\t\u03c3\r\n" + lines("{z}\t-2.5E-01\t1.5\r\n"), "utf-16"),
        ('"z","mu","sigma"\n' + lines('"{z}","-0,25","1,5"\n'), "utf-8"),
        ("# z mu sigma\n" + lines("  {z}   -0x1p-2 1.5\n"), "utf-8"),
        (",note,z,centre,width\n" + lines('{i},"a, ""b""",{z},-0.25,1.5\n'), "utf-8"),
        ("sample mu sigma trials\n" + lines("{z} -0.25 1.5 1\n"), "utf-8"),
        ("z,mu,sigma\n" + lines("{z},-0.25,1.5,\n"), "utf-8"),
        ("z;mu;sigma;note\n" + lines("{z};-0,250;1,500;\n").replace(";\n", ';5"\n', 1), "utf-8"),
        ("mu = -0.250000, sigma = 1.500000\n" + lines("{z}, "), "utf-8"),
    ],
    ids=range(11),
)
def test_samples_with_columns(path, text, encoding):
    path.write_bytes(text.encode(encoding))
    assert stats.validate(path).checks == stats.validate(SAMPLES, MU, SIGMA).checks


def test_npy(tmp_path):
    table = np.rec.fromarrays([SAMPLES, np.full(len(SAMPLES), MU)], names="z,mu")
    for array, mu in ((SAMPLES.astype(">i2"), MU), (SAMPLES[:, None] * 1.0, MU), (table, None)):
        np.save(tmp_path / "a.npy", array)
        report = stats.validate(tmp_path / "a.npy", mu, SIGMA)
        assert report.checks == stats.validate(SAMPLES, MU, SIGMA).checks
    np.save(tmp_path / "a.npy", SAMPLES.astype(object))
    with pytest.raises(ValueError, match=r"a\.npy: .*allow_pickle"):
        stats.validate(tmp_path / "a.npy", MU, SIGMA)


def test_a_damaged_npy_file(tmp_path):
    path = tmp_path / "a.npy"
    np.save(path, SAMPLES)
    whole = path.read_bytes()
    for damaged in (whole[:20], whole[:-1], whole.replace(b"}", b" ", 1)):
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match=r"a\.npy: .*(header|data)"):
            stats.validate(path, MU, SIGMA)


TABLE = "z,mu,sigma\n" + lines("{z},-0.25,1.5\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "found no numbers"),
        ("1\n2\n", "too few samples to judge: 2"),
        ("NaN\n" + lines("{z}\n"), "line 1: the sample is nan"),
        ("#N/A\n" + lines("{z}\n"), "line 1: the sample is '#N/A', which is not a number"),
        ("Draws\n\nz\nabout 3\n" + lines("{z}\n"), "line 4: 'about 3' is not one integer"),
        (lines("{z}\n") + '""\n', "line 1201: the sample is empty"),
        (lines("{z}\n") + "\n1.5\n", "line 1202: the sample is 1.5, but must be an integer"),
        (lines("{z},-0.25,1.5\n"), "line 1: '"),
        (TABLE + "Total,1,2\n", "line 1202: the sample is 'Total'"),
        (TABLE + "1,,1.5\n", "line 1202: mu is empty"),
        (TABLE + "1,-0,25,1,5\n", "line 1202: 5 cells, but the header has 3"),
        (TABLE + '1,"-0.25,1.5\n', "line 1202: a quotation mark"),
        (TABLE + "1,0.5,1.5\n", "line 1202: mu is 0.5, but must be the mu that was also given"),
        ("z,z\n" + lines("{z},{z}\n"), "line 1: cannot tell which"),
        ("z;mu\n" + lines("{z};1,250\n"), "line 2: the mark in '1,250' may be for decimals or"),
        ("i z mu sigma at 20, C\n" + lines("{i} {z} 0 2\n"), "line 2: 4 cells, but the header"),
        ('""\n' + lines("{z}\n"), "line 1: the sample is empty"),
        (lines("{z};0,25;1,5\n"), "For columns, add a header line"),
        (lines("{i} {z} 0,25\n"), "For columns, add a header line"),
        (lines("{z},00;"), "line 1: '"),
        ("PK\x03\x04", "workbook"),
        ("\x7fELF\x02\x01\0", "neither text nor"),
        (lines("{z}\n") + "0x1p99999\n", "line 1201: the sample is '0x1p99999'"),
        (TABLE.replace(",", ";") + "#NV;-0.25;1.5\n", "line 1202: the sample is '#NV'"),
        ("#WERT!\n" + lines("{z}\n"), "line 1: the sample is '#WERT!'"),
        ("a b c d\n" + lines("{i} {z} 1 2\n"), "line 1: cannot tell which"),
        ("i z a b\n" + lines("{i} {z} 1\n"), "line 2: 3 cells, but the header has 4"),
        ("Draws,,,\n" + lines("{z},{z},{z},{z}\n"), "line 2: 4 cells, but the header has 1"),
        ("run 1: 2 3 4 5\n" + lines("{z} "), "line 1: the sample is 'run'"),
        (lines("{z}\n") + "x" * 10**6, "line 1201: the sample is 'xxx"),
        (lines("{z}\n") + "(2)\n", "line 1201: the sample is '(2)'"),
        ("z,mu,sigma\n", "found no numbers"),
        ("Title\n" * 1000 + lines("{z}\n"), "they must start within 1,000 lines"),
        ("z,note\n" + lines('{z},"a\n'), "line 2: a quotation mark is not closed on its line"),
        ("z;mu\n" + lines("{z};-0,25\n") + "1.000;-0,25\n", "line 1202: the mark in '1.000'"),
        (TABLE + '"1,234.0",-0.25,1.5\n', "line 1202: the sample is '1,234.0'"),
        (lines("{z} ") + "\n1,,2\n", "line 2: the sample is empty"),
    ],
    ids=range(37),
)
def test_errors_name_the_line_and_the_cause(path, capsys, text, cause):
    path.write_text(text)
    assert main(["stats", "--samples", str(path), *FLAGS]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert printed.err.startswith(f"falcon: {path}: ")
    assert cause in printed.err
    assert len(printed.err) < 200 + len(str(path))


def test_the_report_counts_the_lines(path):
    path.write_text("Title\n# comment\n" + TABLE + "\nz,mu,sigma\n")
    assert stats.validate(path).notes[0].startswith("Read 1,205 lines, and skipped 5 of them")


def test_a_c_array_may_end_like_a_decimal_comma(path):
    path.write_text("int z[] = {\n" + lines("{z},") + "\n3,0};\n")
    with path.open("rb") as file:
        assert read_file(file).values["sample"].tolist() == [*SAMPLES, 3, 0]


def test_too_many_samples_on_one_line(path, monkeypatch):
    monkeypatch.setattr("falcon.stats._tables.MOST_SAMPLES", 1199)
    path.write_text(lines("{z} "))
    with pytest.raises(ValueError, match="samples, which is the limit"):
        stats.validate(path, MU, SIGMA)


def test_sagas_two_forms(path):
    settings = [(3.25, 1.5), (-7.875, 1.71)]
    blocks = [stats.sample(*setting, 1000, seed=1) for setting in settings]
    path.write_text(
        "".join(
            f"mu = {mu:f}, sigma = {sigma:f}\n{', '.join(map(str, block))},\n"
            for (mu, sigma), block in zip(settings, blocks, strict=True)
        )
    )
    mu, sigma = np.repeat(settings, 1000, axis=0).T
    assert stats.validate(path).checks == stats.validate(np.concatenate(blocks), mu, sigma).checks
    rows = SAMPLES.reshape(40, 30)
    path.write_text("".join(f"{', '.join(map(str, row))},\n" for row in rows))
    report = stats.validate(path, MU, SIGMA)
    assert report.checks == stats.validate(rows, MU, SIGMA).checks
    assert "as 40 vectors of 30" in str(report)


def test_standard_input():
    done = subprocess.run(
        [sys.executable, "-m", "falcon", "stats", "--samples", "-"],
        input=TABLE.encode("utf-16"),
        capture_output=True,
    )
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, b"Samples from standard input")


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MOST_BYTES", "more than 1,000 bytes"), ("MOST_SAMPLES", "lines, which is")],
)
def test_a_file_past_a_limit_is_refused_before_it_is_parsed(path, monkeypatch, limit, cause):
    monkeypatch.setattr(f"falcon.stats._files.{limit}", 1000)
    path.write_text("1\nnot a number\n" + lines("{z}\n"))
    with pytest.raises(ValueError, match=cause):
        stats.validate(path, MU, SIGMA)


@pytest.mark.parametrize(
    ("descr", "shape", "cause"),
    [
        ("<i8", (10**14,), "claims more data"),
        ("<i8", (10**30,), "claims more data"),
        ([("sample", "<i8")], (), "too few samples to judge: 1"),
    ],
)
def test_odd_npy_headers(path, descr, shape, cause):
    with path.open("wb") as file:
        header = {"descr": descr, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, header)
        file.write(bytes(8))
    with pytest.raises(ValueError, match=cause):
        stats.validate(path, MU, SIGMA)


def test_a_width_out_of_range_names_its_line(path):
    path.write_text(TABLE + "1,0,0.2\n")
    with pytest.raises(ValueError, match=r"line 1202: sigma is 0\.2, but must be between"):
        stats.validate(path)


def test_exit_codes_and_json(path, capsys):
    path.write_text(lines("{z}\n"))
    assert main(["stats", "--samples", str(path), *FLAGS]) == 0
    assert capsys.readouterr().out.endswith("PASSED: all 7 checks\n")
    assert main(["stats", "--samples", str(path), "--mu", "-2.5e-1", "--sigma", "1.5"]) == 0
    out = path.with_suffix(".json")
    assert main(["stats", "--samples", str(path), "--mu=0.5", "--sigma=1.5", f"--json={out}"]) == 1
    assert json.loads(out.read_text())["passed"] is False
    assert main(["stats", "--campaign", "6e4", "--seed", "1", f"--json={out}"]) == 0
    assert json.loads(out.read_text())["samples"] == 60_000


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--samples", "absent.csv", *FLAGS], "No such file"),
        (["--samples", "samples.csv"], "mu is missing"),
        (["--samples", "samples.csv", *FLAGS, "--json", "samples.csv"], "would replace the input"),
        (["--samples", "samples.csv", "--backend", "native"], "--backend cannot go with --samples"),
        (["--json", "a", "--html", "./a"], "the same file"),
        (["--html", "absent/a.html"], "no directory"),
        (["--campaign", "10"], "at least 54,000"),
    ],
)
def test_mistakes_are_found_before_the_run(path, capsys, monkeypatch, flags, cause):
    monkeypatch.chdir(path.parent)
    path.write_text(lines("{z}\n"))
    assert main(["stats", *flags]) == 2
    assert cause in capsys.readouterr().err
    assert path.read_text() == lines("{z}\n")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have this name")
def test_the_page_stands_alone_and_keeps_a_name_as_text(tmp_path):
    path, out = tmp_path / "<script>&amp; $x$ \u03c3.csv", tmp_path / "page.html"
    path.write_text(TABLE)
    assert main(["stats", "--samples", str(path), "--html", str(out)]) == 0
    page = Page(out.read_text())
    assert page.text.count(path.name) == 2
    assert "script" not in page.tags
    assert len(page.sources) == 4
    assert "The samples must be centred where" in page.text
    assert all(source.startswith("data:image/png;base64,") for source in page.sources)
