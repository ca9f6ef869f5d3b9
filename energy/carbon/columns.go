package carbon

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"greensim/internal/texttable"
)

// A quantity is what a series holds.
type quantity struct {
	key, name string
	heading   *regexp.Regexp // matches the Key of a column that holds it
	preferred string         // a word that picks one of several such columns
	least     float64
	// scale returns what 1 in a column is for each kWh, given the Keys of its heading and of the title.
	scale func(key, title string) (float64, error)
}

// Parts of a Key.
const (
	mass   = `(?:^|_)(g|grams?|kg|kilograms?|lbs?|pounds?|t|tonnes?)_?(?:co2(?:_?eq?)?)?`
	others = `(?:^|_)(?:mg|milligrams?|oz|ounces?|tons?|[km]t)_?(?:co2(?:_?eq?)?)?`
)

var (
	massPerEnergy = regexp.MustCompile(mass + `_(?:per_)?([km])wh`)
	anyIntensity  = regexp.MustCompile(`(?:` + mass + `|` + others + `)_(?:per_)?(?:[kmgt]?wh|[kmg]j|mmbtu)`)
	partOfAUnit   = regexp.MustCompile(`(^|_|[mgt])wh(_|$)|mwh|(^|_)(kg|kilogram|lb|pound|tonne|moer)|(^|_)(t|[kmg]j|mmbtu)(co2|_|$)|` + others + `(_|$)`)
)

func gramsPerKWh(key string) (float64, error) {
	m := massPerEnergy.FindStringSubmatch(key)
	if m == nil && partOfAUnit.MatchString(key) {
		return 0, fmt.Errorf("its unit is in doubt: end the heading with g/kWh, kg/kWh, kg/MWh, lb/MWh or t/MWh")
	} else if m == nil {
		return 1, nil
	}
	grams := map[byte]float64{'g': 1, 'k': 1e3, 'l': 453.59237, 'p': 453.59237, 't': 1e6}[m[1][0]]
	if m[2] == "m" {
		return grams / 1000, nil
	}
	return grams, nil
}

func intensities() quantity {
	return quantity{
		key: "intensity", name: "carbon intensity", preferred: "direct",
		heading: regexp.MustCompile(`intensity|co2.*[km]wh|(^|_)moer|emissions?_(factor|rate)|^(carbon|ci|g?co2(eq?)?)(_g_(per_)?kwh)?$`),
		scale: func(key, title string) (float64, error) {
			for _, unit := range anyIntensity.FindAllString(title, -1) {
				if grams, _ := gramsPerKWh(unit); grams != 1 && !massPerEnergy.MatchString(key) {
					return 0, fmt.Errorf("the title gives the unit %.60q, which is not read there: put it in the heading, as in intensity (kg/kWh)", strings.ReplaceAll(strings.Trim(unit, "_"), "_", " "))
				}
			}
			return gramsPerKWh(key)
		},
	}
}

func prices(per *string) quantity {
	return quantity{
		key: "price", name: "prices", least: -mostValue, heading: regexp.MustCompile(`price|tariff|cost|(^|_)lmp`),
		scale: func(key, _ string) (float64, error) {
			unit := regexp.MustCompile(`[km]wh`).FindString(key)
			switch {
			case per == nil && unit == "":
				return 0, fmt.Errorf("it does not say what energy its prices are for: set per to kWh or MWh")
			case per != nil && unit != "" && !strings.EqualFold(*per, unit):
				return 0, fmt.Errorf("it disagrees with per: %s", *per)
			case unit == "mwh" || unit == "" && *per == "MWh":
				return 1e-3, nil
			}
			return 1, nil
		},
	}
}

func hasWords(key, words string) bool {
	return !slices.ContainsFunc(strings.Split(texttable.Key(words), "_"), func(word string) bool {
		return !slices.Contains(strings.Split(key, "_"), word)
	})
}

// holds reports whether a heading may be that of the values, given the user's words for it.
func (q quantity) holds(key, words string) bool {
	if words != "" {
		return hasWords(key, words)
	}
	return q.heading.MatchString(key)
}

// choose returns the place of the values in a header.
func (q quantity) choose(header []string, words string) (int, error) {
	var all, best []string
	for _, heading := range header {
		if key := texttable.Key(heading); q.holds(key, words) {
			if all = append(all, heading); key == texttable.Key(words) || words == "" && q.preferred != "" && hasWords(key, q.preferred) {
				best = append(best, heading)
			}
		}
	}
	if len(best) == 1 {
		all = best
	} else if len(all) != 1 {
		return 0, fmt.Errorf("the columns %.80q may all hold the %s: set column to one of them", all, q.name)
	}
	return slices.Index(header, all[0]), nil
}
