"""The limits on what a caller sends and gets. docs/limits.md lists them for users."""

MIB = 1024 * 1024

# Puzzles. The operator can raise each default as far as its highest value.
DEFAULT_MAX_AXIS = 256
DEFAULT_MAX_FILE_BYTES = 2 * MIB
HIGHEST_MAX_AXIS = 1024
HIGHEST_MAX_FILE_BYTES = 32 * MIB
DEFAULT_MAX_DOCUMENT_BYTES = 25 * MIB  # a PDF, workbook, web page, picture or the like
HIGHEST_MAX_DOCUMENT_BYTES = 256 * MIB
JSON_PUZZLE_FACTOR = 4  # quotes and commas make a JSON Puzzle longer than its file
MAX_PUZZLES_IN_TEXT = 1000
MAX_STRICT_WORDS = 4096
MAX_OCCURRENCES = 2_000_000
MAX_DISTINCT_LETTERS = 29_791
MAX_SCAN_STEPS = 80_000_000  # walking every line of a 256 x 256 grid to its end takes 57 million

# Documents and pictures
MAX_DOCUMENT_PAGES = 1000  # or sheets
MAX_DOCUMENT_CELLS = 3_000_000  # of all its sheets and tables, or characters on all its pages
SMALL_DOCUMENT_BYTES = 100_000  # a smaller file may hold as much as one of this size
SMALL_DOCUMENT_CPU_SECONDS = 8  # for what only a library sees, such as a PDF of a million lines
MAX_UNPACKED_BYTES = 128 * MIB
MAX_PICTURE_PIXELS = 60_000_000

# Checking and importing
MAX_ARCHIVE_BYTES = 100 * MIB
MAX_ARCHIVE_UNPACKED_BYTES = 512 * MIB
MAX_ARCHIVE_FILES = 20_000
MAX_CHECKED_PUZZLES = 100_000
MAX_REPORT_FINDINGS = 200_000  # past these, an entry lists only its worst
MAX_REPORT_CELLS = 2_000_000  # of the faulty puzzles that a report keeps, to show them
MAX_PRINTED_FAULTY = 500

# Text
MAX_TEXT_LENGTH = 2048  # a title, label or reference
MAX_HIDDEN_MESSAGE_LETTERS = 4096
MAX_MARK_RUN = 30

# Requests
MAX_BODY_BYTES = 1 * MIB
MAX_JSON_DEPTH = 32
MAX_JSON_VALUES = 1_500_000
MAX_MULTIPART_PARTS = 4
MAX_FILTER_VALUES = 100

# Answers
DEFAULT_PAGE_SIZE = 1000
MAX_PAGE_SIZE = 10_000
MAX_PAGE_CELLS = 250_000
MAX_MISSING_LISTED = 1000
MAX_FINDINGS_PER_CODE = 100

# Dictionaries, generating and playing
MAX_DICTIONARY_WORDS = 1_000_000
MAX_GENERATED_WORDS = 4096
MAX_WORD_LIST_LENGTH = 500_000  # characters
MAX_MESSAGE_LENGTH = 8 * MAX_HIDDEN_MESSAGE_LETTERS  # a letter may take several code points
MAX_FORBIDDEN_WORDS = 10_000
MAX_SEED = 2**53 - 1  # the largest integer that JavaScript holds exactly
MAX_GAME_WORDS = 4096
MAX_GAMES_PER_LINK = 100_000
MAX_PLAYER_LENGTH = 100

# The catalogue
MAX_TAGS = 32
MAX_TAG_LENGTH = 64

# Printing
MAX_PRINT_AXIS = 100
MAX_BOOK_BYTES = 16 * MIB
MAX_BOOK_PUZZLES = 500
MAX_BOOK_CELLS = 1_000_000
MAX_BOOK_WORDS = 50_000
MAX_BOOK_CHARACTERS = 2_000_000  # `copies` would else multiply long labels without a bound
MAX_BOOK_CPU_SECONDS = 60  # one hard puzzle can take seconds, and a book can ask for it 500 times

# Rover
MAX_MAP_FILE_BYTES = 20 * MIB
MAX_MAP_REGIONS = 1024  # along each axis
MAX_WINDOW_TILES = 1_048_576
MAX_BRUSH_RADIUS = 6
MAX_STROKE_POINTS = 10_000
MAX_ADVANCE = 100_000_000
