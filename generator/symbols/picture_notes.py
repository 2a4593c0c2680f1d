"""What the report says of how a person's pictures came out."""

from collections.abc import Sequence

from generator.basics.reporting import Check
from generator.i18n import listed, sentences, tr, with_values
from generator.inputs.pictures.picture import Picture, PictureFacts
from generator.symbols.candidates import Candidate


def picture_notes(chosen: Sequence[Candidate]) -> list[Check]:
    pictures = {
        index: picture
        for index, each in enumerate(chosen)
        if isinstance(picture := each.faces[0], Picture)
    }

    def about(ids: Sequence[int], code: str, message: str) -> Check:
        names, files = (tuple(chosen[i].name for i in ids), tuple(chosen[i].origin for i in ids))
        return Check(code, "warn", message, symbols=names, files=files, ids=tuple(ids))

    notes = [
        about([index], code, with_values(note, name=chosen[index].origin))
        for index, picture in pictures.items()
        for code, note in picture.notes
    ]
    if doubtful := [index for index, picture in pictures.items() if picture.facts.is_doubtful]:
        message = doubt_about([chosen[index].origin for index in doubtful])
        notes.append(about(doubtful, "cutout", message))
    if unsplit := [index for index, picture in pictures.items() if picture.facts.is_unsplit]:
        notes.append(
            about(unsplit, "not_split", nothing_to_split([chosen[i].origin for i in unsplit]))
        )
    if message := lack_of_models([picture.facts for picture in pictures.values()]):
        notes.append(Check("models", "warn", message))
    return notes


def doubt_about(names: Sequence[str]) -> str:
    return tr(
        "No subject could be told for certain in {files}. Look at the result, and mark the "
        "subject yourself if it is wrong.",
        files=listed(names, most=12),
    )


def nothing_to_split(names: Sequence[str]) -> str:
    return tr(
        "No separate drawings, icons or people were found in {files}, so nothing was split there. "
        "Leave space between them, on a plain ground.",
        files=listed(names, most=12),
    )


def lack_of_models(facts: Sequence[PictureFacts]) -> str:
    why = next((each.without_models for each in facts if each.without_models), "")
    # Translators: This follows a sentence that says why photos cannot be looked at.
    outcome = tr("So photos are plain stickers: none is cut out, framed or split.")
    return why and sentences(why, outcome)
