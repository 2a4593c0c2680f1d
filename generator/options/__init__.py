"""What can be asked for. This is quick to import, and these names are for the service too.

`definition` says how an option is defined. The four `*_options` files define them, a group each,
and `spec` joins the groups into `DeckSpec`. `presets` and `machines` hold the named choices.
`settled` is what a deck came to have where its options left it open.
"""

from generator.options.deal_options import Font as Font
from generator.options.deal_options import Move as Move
from generator.options.definition import Effect as Effect
from generator.options.definition import Option as Option
from generator.options.definition import as_ranges as as_ranges
from generator.options.definition import mention_field as mention_field
from generator.options.errors import InputError as InputError
from generator.options.errors import InputProblem as InputProblem
from generator.options.errors import SetupError as SetupError
from generator.options.errors import Unreadable as Unreadable
from generator.options.errors import advice as advice
from generator.options.limits import Limits as Limits
from generator.options.orders import DEFAULT_ORDER as DEFAULT_ORDER
from generator.options.orders import MAX_ORDER as MAX_ORDER
from generator.options.orders import ORDERS as ORDERS
from generator.options.orders import deck_size as deck_size
from generator.options.orders import largest_order as largest_order
from generator.options.presets import CARD_PRESETS as CARD_PRESETS
from generator.options.presets import SHOPS as SHOPS
from generator.options.print_options import PAPERS as PAPERS
from generator.options.print_options import describe_shop_size as describe_shop_size
from generator.options.settled import on_one_line as on_one_line
from generator.options.spec import DeckSpec as DeckSpec
from generator.options.spec import options as options
from generator.options.spec import without_blanks as without_blanks
