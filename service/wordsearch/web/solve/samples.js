// Puzzles to try, in the forms that people paste.

export const SAMPLES = {
  Planets: `Planets
WORDSEARCH 10 10
MERCURYKDN
AJLOBWIHRE
RCUFTGEUOP
SVLPDKTLCT
OEHBIAWGIU
TNCYSTOFBN
DUKLAHEMWE
GSWOFCIRDL
BURANUSKYO
HTRAELGCPF
{Mercury, Venus, Earth, Mars, Jupiter,
 Saturn, Uranus, Neptune}
`,
  "With a typo": `K I T C H E N B
W F O R K D L S
H G B V A U A P
I P L A T E D O
S D M O E R L A
K N I F E G E N
R C U P B T M Y

Words to find:
kitchen, fork, plate, whisk,
ladle, knife, spoon, cup, teapot
`,
  Greek: `ΓΑΤΑΚΡΨ
ΛΜΒΛΠΔΑ
ΥΘΕΟΖΙΡ
ΚΞΤΓΝΦΙ
ΟΡΧΟΕΜΩ
ΣΟΛΥΚΣΗ

γάτα, σκύλος, άλογο, λύκος, ψάρι
`,
};
