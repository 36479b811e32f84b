"""An instructor's own topic may be written in Chinese alone, and needs no catalogue."""

import pytest
from support import edit, linux_only, mlcourse, read_scores, write

pytestmark = pytest.mark.chooses_language

PUBLIC, SECRET = "assignments/01_middles", "solutions/01_middles"
LESSON = """# 中程数

中程数是最小值与最大值的中点。例如：

```pycon
>>> (1 + 9) / 2
5.0
```
"""
LAB = '''from autograder.lab import figure


@figure
def masses(student, data, fig):
    """企鹅体重的中程数

    猜一猜：比中程数轻的企鹅多，还是重的多？
    """
    masses = data("penguins").complete()["body_mass_g"]
    ax = fig.subplots()
    ax.axvline(student.midrange(masses), label="中程数")
    ax.set(xlabel="体重（克）", title="企鹅")
    ax.legend()
'''
CHANGES = {
    f"{PUBLIC}/topic.toml": {
        "Middles": "中程数",
        "Only two of the values matter.": "只有两个值起作用。",
        "Halfway between two numbers is their mean.": "两个数的中点就是它们的均值。",
    },
    f"{PUBLIC}/test_public.py": {
        "Lies halfway between the extremes.": "位于两个极值的正中",
        "This is the mean. Only the two extremes should count.": "这是均值。应当只看两个极值。",
        "Works for a single integer.": "适用于单个整数。",
    },
    f"{SECRET}/test_hidden.py": {
        "Lies halfway between the extremes of random values.": "位于随机数据两个极值的正中。",
        "Works for a single integer.": "适用于单个整数。",
    },
    f"{SECRET}/middles.py": {
        "Middles.": "中程数。",
        "Return the number halfway between the least and the greatest of a non-empty 1-D x.": (
            "返回非空一维数组 x 的最小值与最大值的中点。"
        ),
        "A single value is its own midrange.": "只有一个值时，它就是中程数。",
    },
    f"{SECRET}/mistakes.py": {
        "This is half the distance between the extremes, not the point between them.": (
            "这是极差的一半。"
        ),
        "This is the median: the middle by rank, not by distance.": "这是中位数。",
        "This is the mean": "这是均值",
    },
}
MEDIAN = "import numpy as np\n\n\ndef midrange(x):\n    return np.median(x)\n"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("own")
    assert mlcourse("new", "middles", cwd=root).returncode == 0
    edit(root / "course.toml", '"My course"', '"机器学习"\nlanguage = "zh"')
    write(root / PUBLIC / "README.md", LESSON)
    write(root / PUBLIC / "lab.py", LAB)
    for name, changes in CHANGES.items():
        for english, chinese in changes.items():
            edit(root / name, english, chinese)
    assert mlcourse("stubs", cwd=root).returncode == 0
    return root


def test_it_is_verified_and_needs_no_translation(root):
    for command in (["verify", "--strict", "--jobs", 1], ["translate", "zh", "--check"]):
        done = mlcourse(*command, cwd=root)
        assert done.returncode == 0, done.stdout


def test_a_student_checks_it_and_draws_its_lab(root, tmp_path):
    assert mlcourse("release", tmp_path, cwd=root).returncode == 0
    work = tmp_path / PUBLIC / "middles.py"
    assert "返回非空一维数组" in work.read_text("utf-8")
    write(work, MEDIAN)
    assert "这是中位数。" in mlcourse("check", "middles", "--course", tmp_path).stdout
    # In English too, since Matplotlib warns of each character that its fonts lack.
    done = mlcourse("lab", "middles", cwd=tmp_path, env={"MLCOURSE_LANGUAGE": "en"})
    assert "Glyph" not in done.stderr
    (page,) = (path.read_text("utf-8") for path in tmp_path.glob("labs/**/*.html"))
    assert "企鹅体重的中程数" in page
    assert "<img" in page


@linux_only
def test_it_is_graded(root, tmp_path):
    write(tmp_path / "class/student-01/middles.py", MEDIAN)
    mlcourse("grade", tmp_path / "class", "--out", tmp_path / "marks", "--jobs", 1, cwd=root)
    assert read_scores(tmp_path / "marks")["student-01", "midrange"]["diagnosis"] == "这是中位数。"
    assert "位于两个极值的正中" in (tmp_path / "marks/feedback/student-01.html").read_text("utf-8")
