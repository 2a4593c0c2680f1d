"""A library symbol is called for by its pack and name, or by its art id."""

from generator.basics.frozen import frozen
from generator.i18n import closest_match, language, language_codes, tr, using_language
from generator.library.own_libraries import libraries, own_picture
from generator.library.packs import Pack, PackEntry, find_pack, packs
from generator.library.picture_names import STYLES, code_in, english_name, everyday_name
from generator.options.deal_options import ArtStyle
from generator.options.errors import InputError, InputProblem


@frozen
class LibrarySymbol:
    entry: PackEntry
    pack: Pack | None = None
    place: int = 0  # in the pack
    style: ArtStyle | None = None  # where an art id names one


def look_up(references: tuple[str, ...]) -> list[LibrarySymbol]:
    found, problems = [], list[InputProblem]()
    for reference in references:
        try:
            found.append(_one(reference))
        except InputError as error:
            problems += error.problems
            if len(problems) == 20:
                break
    if problems:
        raise InputError(*problems)
    return found


def _one(reference: str) -> LibrarySymbol:
    source, slash, name = (part.strip() for part in reference.partition("/"))
    if not slash:
        message = tr(
            "“{given}” is no symbol. Write it as animals/dog or openmoji/1F415.", given=reference
        )
        raise InputError.about("symbols", message)
    is_library = source.lower() in libraries() and source.lower() not in packs()
    if source.lower() in (*STYLES, "school") or is_library or own_picture(reference):
        if not (code := code_in(reference)):
            message = tr(
                "The library has no picture “{given}”. Search it for an art id.", given=reference
            )
            raise InputError.about("symbols", message)
        style = next((each for each in STYLES if each == source.lower()), None)
        return LibrarySymbol(PackEntry(english_name(code), code), style=style)
    pack = find_pack(source.lower(), "symbols")
    # In any language and in a fixed order, so that a request means the same whoever reads it.
    for code in language_codes():
        names = _names_in(pack, code)
        for among, wanted in (names, name), ([each.casefold() for each in names], name.casefold()):
            if wanted in among:
                return LibrarySymbol(pack.entries[place := among.index(wanted)], pack, place)
    message = tr(
        "The {pack} pack has no “{given}”. Did you mean “{guess}”?",
        pack=pack.id,
        given=name,
        guess=closest_match(name, _names_in(pack, language())),
    )
    raise InputError.about("symbols", message)


def _names_in(pack: Pack, code: str) -> list[str]:
    with using_language(code):
        return [everyday_name(entry.code, entry.name) for entry in pack.entries]
