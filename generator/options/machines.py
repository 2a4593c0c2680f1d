"""The cutting machines: each one's figures beside the steps for using it.

To add a machine, add an entry to `CUTTERS`. The figures are second-hand, from other open-source
tools.
"""

from generator.basics.frozen import frozen
from generator.i18n import Message, sentences, to_translate
from generator.options.definition import translated_label


@frozen
class Step:
    """One instruction for making a deck."""

    text: str
    more: str = ""
    file: str = ""  # the one that it needs

    @property
    def in_full(self) -> str:
        return sentences(self.text, self.more)


@frozen
class RegistrationMarks:
    """What a machine finds the sheet by: at the top left, the top right and the bottom left."""

    inset_mm: float
    arm_mm: float
    line_mm: float
    square_mm: float = 0  # With none, they are crosses.
    corner_mm: float = 0  # the side of a square at each mark, in which nothing else is printed


@frozen
class OwnPrinting:
    """For a machine whose program prints the pictures in cutter.zip, with marks of its own."""

    footer: Message  # on the sheets of deck.pdf, which is not to be printed
    spare: Message  # beside that file, in the list of downloads
    backs_step: Step


_BOX_STEP = Step(
    to_translate(
        "For the rules, the key and the box, print rules-and-box.pdf from the cutter files as you "
        "printed the deck."
    ),
    to_translate(
        "Each page has its own cut file. The box’s folds are a file apart: score them lightly."
    ),
)


@frozen
class Cutter:
    """It has either `marks`, or `own_printing` and `area_mm`."""

    title: str
    steps: tuple[Step, ...]
    box_step: Step = _BOX_STEP
    bleed_mm: float = 0
    marks: RegistrationMarks | None = None  # It cuts anywhere within them.
    own_printing: OwnPrinting | None = None
    area_mm: tuple[float, float] | None = None  # the largest picture that it cuts

    @property
    def label(self) -> str:
        """Its title in the language in force."""
        return translated_label("cutter", self.title)


CUTTERS = {
    "cricut": Cutter(
        title="Cricut",
        area_mm=(171.45, 234.95),  # Print Then Cut: 6.75 × 9.25 in works on every model.
        steps=(
            Step(
                to_translate(
                    "In Design Space, upload a sheet’s picture as a Print Then Cut image."
                ),
                to_translate(
                    "Do not erase anything: the space between the cards is clear already."
                ),
            ),
            Step(
                to_translate("Set its width to the one in the file’s name."),
                to_translate("Design Space may guess another."),
            ),
            Step(
                to_translate("Choose Make It, and print at 100% with “Add Bleed” on."),
                to_translate("It adds its own marks."),
            ),
            Step(
                to_translate("Put the sheet on the mat, and cut."),
                to_translate("Try one sheet first, and measure a card."),
            ),
        ),
        box_step=Step(
            to_translate("Do the same for the rules and the box."),
            to_translate(
                "To score the box, lay its folds file on the picture where README.txt says, set "
                "it to Score, and attach the two."
            ),
        ),
        own_printing=OwnPrinting(
            footer=to_translate("For the Cricut, print the pictures in cutter.zip."),
            spare=to_translate("not needed for a Cricut"),
            backs_step=Step(
                to_translate(
                    "Do the same with the pictures of the backs, and glue one to each card."
                ),
                to_translate(
                    "Design Space chooses where a picture prints, so two-sided printing would "
                    "not line up."
                ),
            ),
        ),
    ),
    "silhouette": Cutter(
        title="Silhouette",
        bleed_mm=1.5,
        # A square and two Ls. Its sensor searches each of those corners, so they stay empty.
        marks=RegistrationMarks(inset_mm=10, square_mm=5, arm_mm=20, line_mm=0.3, corner_mm=20),
        steps=(
            Step(
                to_translate("In Silhouette Studio, set the import of DXF files to “As-is”."),
                to_translate(
                    "It is under Preferences, Import. “Fit to Page” would resize the cuts."
                ),
            ),
            Step(
                to_translate("Open a sheet’s cut file: DXF in the free edition, or else SVG."),
                to_translate(
                    "Do this before you set the page, because opening a file can reset it."
                ),
                "cutter.zip",
            ),
            Step(
                to_translate(
                    "In Silhouette Studio, set the page to your paper and turn registration "
                    "marks on."
                ),
                to_translate("Take Type 1, 20 mm long, 0.3 mm thick and 10 mm from every edge."),
            ),
            Step(
                to_translate("Group the lines, and move them to the place that README.txt gives."),
                to_translate("Check their width there too."),
            ),
            Step(
                to_translate(
                    "Put the printed sheet on the mat with the square at the top left, and cut."
                )
            ),
        ),
    ),
    "laser": Cutter(
        title="Laser cutter",
        bleed_mm=1.5,
        marks=RegistrationMarks(inset_mm=10, arm_mm=4, line_mm=0.2),
        steps=(
            Step(
                to_translate(
                    "Open a sheet’s cut file together with the file of marks, at their own size."
                ),
                to_translate(
                    "Red lines are cuts. Green ones are the marks: turn their output off."
                ),
                "cutter.zip",
            ),
            Step(
                to_translate(
                    "Tape the sheet to the bed, and line the three green crosses up with the "
                    "printed ones."
                ),
                to_translate("Use the pointer or the camera."),
            ),
            Step(
                to_translate("Try the power on a scrap, then cut."),
                to_translate("Paper burns: stay by the machine."),
            ),
        ),
    ),
}
