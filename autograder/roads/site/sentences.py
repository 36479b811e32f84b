"""The sentences that the site's scripts show. They fill in the names in braces themselves."""

from autograder.common.messages import translated


def statuses() -> dict[str, str]:
    return {
        "passed": translated("passes the public checks"),
        "failed": translated("a result is wrong"),
        "error": translated("stopped with an error"),
        "timeout": translated("took too long"),
        "todo": translated("not written yet"),
        "missing": translated("not in the file"),
        "ungraded": translated("could not be checked"),
    }


def sentences() -> dict[str, str]:
    return _about_python() | _about_exercises() | _about_files()


def _about_python() -> dict[str, str]:
    return {
        "downloading": translated("Loading Python: {percent}%. You can go on reading and typing."),
        "starting": translated("Starting Python…"),
        "notLoaded": translated(
            "Python could not be loaded. Check your connection and try again, or reload the page "
            "if the site has been updated. Your work is unchanged. ({why})"
        ),
        "crashed": translated(
            "Python crashed, and will start again. Look for a function that calls itself for ever, "
            "or a huge array. Your work is unchanged. ({why})"
        ),
        "hung": translated(
            "Your code did not finish, and was stopped. Look for a loop that never ends."
        ),
        "stopped": translated("Stopped. Your work is unchanged."),
        "working": translated("One moment…"),
    }


def _about_exercises() -> dict[str, str]:
    return {
        "editor": translated("Code of {file}"),
        "checking": translated("Checking {name}…"),
        "hint": translated("Hint {n}/{total}"),
        "next": translated("Next: {name}"),
        "unchecked": translated("not checked yet"),
        "passedOf": translated("{passed} of {total} exercises pass."),
        "topicDone": translated(
            "Well done: every required exercise here passes. On your own machine, the lab shows "
            "your code at work on real data."
        ),
        "project": translated(
            "`{name}` trains a model, which would take too long in a browser. Check it on your own "
            "machine. What you write here goes with you."
        ),
        "toMap": translated("Choose the next topic"),
        "toOwnMachine": translated("Move to your own machine"),
        "goOn": translated("Continue: {title}"),
        "runExample": translated("Run"),
        "renewed": translated("The course has been updated. Every line that you wrote is kept."),
        "reset": translated(
            "`{name}` is blank again. The earlier version is kept under “Your work”."
        ),
    }


def _about_files() -> dict[str, str]:
    return {
        "opened": translated("Opened `{file}`."),
        "replaced": translated(
            "Opened `{file}`. The version that it replaced is kept under “Your work”."
        ),
        "checkOpened": translated(
            "To see which exercises pass, choose “Check all exercises” beside the lesson."
        ),
        "noRoom": translated(
            "The browser has no room to keep the earlier version, so the file was left as it is. "
            "Download your work, and delete earlier versions under “Your work”."
        ),
        "helperName": translated("Name of the new Python file:"),
        "badName": translated(
            "Use only English letters, digits and _ in the name, and begin with a letter."
        ),
        "helperMade": translated("Any topic can use this file with `import {name}`."),
        "nothingSent": translated(
            "Packed into `submission.zip`. Nothing was sent: upload it to hand in."
        ),
        "downloaded": translated("Downloaded `{file}`."),
        "notDownloaded": translated(
            "The download failed. Check your connection, and reload the page."
        ),
        "download": translated("Download"),
        "remove": translated("Remove"),
        "removed": translated("Removed `{file}`. You can restore it from its earlier versions."),
        "restore": translated("Restore"),
        "restored": translated("Restored `{file}`. What it replaced is now an earlier version."),
        "versions": translated("Earlier versions ({n})"),
        "forget": translated("Delete all earlier versions for good? Your current files stay."),
    }
