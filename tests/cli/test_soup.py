"""Seeds live on in links, so this holds soups to their definition in docs/formats.md."""

from support import Case, cells_of

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15


def mix(word):
    word &= MASK
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & MASK
    word = (word ^ word >> 27) * 0x94D049BB133111EB & MASK
    return word ^ word >> 31


def rotate(word, left):
    return (word << left | word >> 64 - left) & MASK


def is_alive(seed, fill, x, y, z):
    key = 0
    for value in (seed, z, y):
        key = mix(key + (value + 1) * GAMMA)
    counter = key + x // 64 * 2 * GAMMA
    first, second = mix(counter), mix(counter + GAMMA)
    number = 0
    for _ in range(16):
        number = number << 1 | (first + second) >> x % 64 & 1
        second ^= first
        first = rotate(first, 24) ^ second ^ second << 16 & MASK
        second = rotate(second, 37)
    return number < round(fill * 65536)


class Soup(Case):
    def test_flat_soup(self):
        for seed, fill in ((7, 0.5), (MASK, 0.3)):
            text = self.succeeds("run", "--size", "150x6", "--seed", seed, "--fill", fill, "-o-")
            self.assertEqual(set(cells_of(text)), {
                (x, y) for x in range(-75, 75) for y in range(-3, 3)
                if is_alive(seed, fill, x, y, 0)})

    def test_solid_soup(self):
        expected = sum(is_alive(7, 0.2, x, y, z)
                       for x in range(-10, 10) for y in range(-8, 8) for z in range(-6, 6))
        report = self.report("--size", "20x16x12", "--seed", 7)
        self.assertEqual(report["population"], str(expected))
