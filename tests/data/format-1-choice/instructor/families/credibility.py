from srmgen.authoring import PROPORTION, Family, Number, part, require


class Credibility(Family):
    id = "credibility-premium"
    title = "A Bühlmann credibility premium"
    stem = r"""A policyholder had an average yearly loss of $<< own >>$ over << years >> years. The
        portfolio's mean is $<< overall >>$, and Bühlmann's constant is $k = << k >>$."""
    trap = "Giving the credibility to the portfolio's mean. It belongs to the policyholder's own."

    years: Number
    k: Number
    own: Number
    overall: Number

    @classmethod
    def draw(cls, rng, options):
        total = rng.choice((8, 10, 16, 20))  # so that Z is a short decimal
        years = rng.randint(2, 6)
        overall = 100 * rng.randint(4, 12)
        return cls(years=years, k=total - years, overall=overall, own=overall + 80 * rng.nonzero(4))

    def validate(self):
        require(self.years > 0 and self.k > 0, "years and k must be positive.")

    @part(
        "Find the credibility factor $Z$.",
        possible=PROPORTION,
        work=r"$$Z = \frac{n}{n + k} = \frac{<< years >>}{<< years + k >>} = << worked(z) >>$$",
    )
    def z(self):
        return self.years / (self.years + self.k)

    @z.mistake("You divided by $k$ alone. Divide by $n + k$.")
    def divided_by_k(self):
        return self.years / self.k

    @part(
        "Find the credibility premium.",
        points=2,
        work=r"$$<< product(z, own) >> + << product(1 - z, overall) >> = << worked(premium) >>$$",
    )
    def premium(self):
        return self.z * self.own + (1 - self.z) * self.overall

    @premium.mistake("You swapped the weights. $Z$ goes with the policyholder's own average.")
    def swapped_weights(self):
        return (1 - self.z) * self.own + self.z * self.overall
