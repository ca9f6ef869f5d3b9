package topologies

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"greensim/sim"
	"greensim/topologies/graphfile"
)

const rateUnits, delayUnits = `[kmgt]?(?:bps|b/s|bit/s)`, `[pnuµm]?s`

var (
	// The attributes that hold a rate or a delay, with any unit in their names.
	rateName  = regexp.MustCompile(`^(?i)(?:(?:link[ _])?(?:(?:data|link)_?)?rate|(?:link[ _])?(?:capacity|bandwidth|bw|speed)|linkspeedraw)` + unitInName(rateUnits))
	delayName = regexp.MustCompile(`^(?i)(?:(?:link|prop|propagation)[ _]?)?(?:delay|latency)` + unitInName(delayUnits))
	// The unit in a name that a key gives.
	anyRate  = regexp.MustCompile(`(?i)[ _(\[](` + rateUnits + `)[)\]]?$`)
	anyDelay = regexp.MustCompile(`(?i)[ _(\[](` + delayUnits + `)[)\]]?$`)
	// Network engineers write 10G and 10GbE.
	shortRate      = regexp.MustCompile(`^([\d.]+)\s*([KMGT])(?:b?E)?$`)
	numberThenUnit = regexp.MustCompile(`^([+-]?[\d.]+(?:[eE][+-]?\d+)?)\s*([\pL]*)$`)
)

// unitInName captures a unit that is known, or else one that is in doubt, so
// that its column is not passed over.
func unitInName(unit string) string {
	return `(?:[ _]*[(\[]?(` + unit + `)[)\]]?|[ _]*[(\[](.+)[)\]]|[ _]([kmg](?:b|bits?)|[nuµm]?secs?))?$`
}

// parseRate reads a rate; unit is that of a plain number.
func parseRate(text, unit string) (rate sim.Rate, err error) {
	if m := shortRate.FindStringSubmatch(text); m != nil {
		text = m[1] + m[2] + "bps"
	} else if plain, err := strconv.ParseFloat(text, 64); err == nil {
		// Smaller numbers are weights, or in Mb/s or Gb/s.
		if unit == "" && plain > 0 && plain < float64(sim.Mbps) {
			return 0, fmt.Errorf("%s has no unit: set rate_unit (such as Gbps), or rate_attribute to none if it is not a rate", text)
		}
		text += " " + cmp.Or(unit, "bps")
	}
	if err = rate.UnmarshalText([]byte(text)); err == nil && rate < 1e3 {
		err = fmt.Errorf("%s is below 1kbps", text)
	}
	return rate, err
}

// parseDelay reads a delay to the nearest picosecond; unit is that of a plain
// number.
func parseDelay(text, unit string) (sim.Time, error) {
	m := numberThenUnit.FindStringSubmatch(text)
	if m == nil {
		return sim.Time{}, fmt.Errorf("%q is not a time such as 3.3us", text)
	}
	value, err := strconv.ParseFloat(m[1], 64)
	if unit = cmp.Or(m[2], unit); err == nil && unit == "" && value != 0 {
		err = fmt.Errorf("%s has no unit: set delay_unit (such as us), or delay_attribute to none if it is not a delay", text)
	}
	var one sim.Time
	if err = cmp.Or(err, one.UnmarshalText([]byte("1"+cmp.Or(unit, "s")))); err != nil {
		return sim.Time{}, err
	}
	if value *= one.Seconds(); value < 0 || value > 1 {
		return sim.Time{}, fmt.Errorf("%s is not between 0s and 1s", text)
	}
	return sim.Seconds(value), nil
}

// A quantity reads the rates or the delays of a file's edges.
type quantity[T comparable] struct {
	what      string
	usual     *regexp.Regexp
	suffix    *regexp.Regexp // finds the unit in any other name
	attribute string         // in place of the usual names
	unit      string
	fallback  T
	parse     func(text, unit string) (T, error)

	parsed map[graphfile.Attribute]*T // nil for another kind of attribute
	used   map[string]bool            // the names that have given a value
	found  int                        // edges that had one
}

// of returns an edge's value, which must be the same both ways.
func (q *quantity[T]) of(e graphfile.Edge) (T, error) {
	there, err := q.in(e.Attributes)
	back, backErr := q.in(e.Reverse)
	if err = cmp.Or(err, backErr); err == nil && there != nil && back != nil && *there != *back {
		err = fmt.Errorf("it is %v one way and %v the other", *there, *back)
	}
	if err != nil {
		return q.fallback, fmt.Errorf("its %s: %w", q.what, err)
	}
	if there = cmp.Or(there, back); there == nil {
		return q.fallback, nil
	}
	q.found++
	return *there, nil
}

// in returns the value of the attributes, or nil. Of those with one name, the last counts.
func (q *quantity[T]) in(attributes graphfile.Attributes) (last *T, err error) {
	var name string
	for _, a := range attributes {
		value, known := q.parsed[a]
		if !known {
			if value, err = q.read(a); err != nil {
				return nil, err
			}
			if len(q.parsed) < 1<<12 { // most files have only a few values
				q.parsed[a] = value
			}
		}
		if value != nil && last != nil && *value != *last && !strings.EqualFold(name, a.Name) {
			return nil, fmt.Errorf("%q gives %v and %q gives %v: choose one with %s_attribute", name, *last, a.Name, *value, q.what)
		} else if value != nil {
			last, name = value, a.Name
		}
	}
	q.used[name] = true
	return last, nil
}

func (q *quantity[T]) read(a graphfile.Attribute) (*T, error) {
	text, m := strings.TrimSpace(a.Value), q.usual.FindStringSubmatch(a.Name)
	if text == "" || text == "None" || q.attribute == "" && m == nil || q.attribute != "" && !strings.EqualFold(a.Name, q.attribute) {
		return nil, nil
	}
	unit := q.unit
	if m != nil {
		unit = cmp.Or(m[1], unit, m[2], m[3])
	} else if m = q.suffix.FindStringSubmatch(a.Name); m != nil {
		unit = m[1]
	}
	if q.unit != "" && !strings.EqualFold(unit, q.unit) {
		return nil, fmt.Errorf("%q has a unit in its name, and %s_unit gives another, %s", a.Name, q.what, q.unit)
	}
	if m != nil && a.Name == strings.ToUpper(a.Name) { // in RATE_GBPS the B does not mean bytes
		unit = strings.Replace(unit, "BPS", "bps", 1)
	}
	value, err := q.parse(text, unit)
	return &value, err
}

// report says which of that many cables took the fallback.
func (q *quantity[T]) report(b *Builder, cables int) error {
	switch {
	case strings.EqualFold(q.attribute, "none"):
	case q.attribute != "" && q.found == 0:
		return fmt.Errorf("%s_attribute: no edge has %q", q.what, q.attribute)
	case q.found < cables:
		b.Note("%d of %d cables have no %s in the file, and take link_%[3]s, %v", cables-q.found, cables, q.what, q.fallback)
	}
	return nil
}

func (im *importer) addCables() error {
	used := map[string]bool{"": true}
	rates := quantity[sim.Rate]{"rate", rateName, anyRate, im.RateAttribute, im.RateUnit, im.LinkRate, parseRate, map[graphfile.Attribute]*sim.Rate{}, used, 0}
	delays := quantity[sim.Time]{"delay", delayName, anyDelay, im.DelayAttribute, im.DelayUnit, im.LinkDelay, parseDelay, map[graphfile.Attribute]*sim.Time{}, used, 0}
	var cables, loops int
	for _, e := range im.document.Edges {
		if !im.keeps(e) {
			continue
		}
		if e.From == e.To {
			loops++
			continue
		}
		rate, rateErr := rates.of(e)
		delay, delayErr := delays.of(e)
		if err := cmp.Or(rateErr, delayErr); err != nil {
			return fmt.Errorf("%s: %w", im.document.Describe(e), err)
		}
		im.b.Cable(im.nodes[e.From], im.nodes[e.To], Cabling{rate, delay})
		cables++
	}
	if loops > 0 {
		im.b.Note("left out %d cables from a node to itself", loops)
	}
	im.noteUnread(used)
	return errors.Join(rates.report(im.b, cables), delays.report(im.b, cables))
}

// noteUnread names the columns or attributes of the cables that gave no rate or delay.
func (im *importer) noteUnread(used map[string]bool) {
	var names []string
	for _, e := range im.document.Edges {
		for _, a := range e.Attributes {
			if !used[a.Name] && im.keeps(e) && e.From != e.To {
				used[a.Name], names = true, append(names, a.Name)
			}
		}
	}
	if len(names) > 0 {
		im.b.Note("these columns or attributes of the cables are not read (rate_attribute or delay_attribute can name one): %s", firstFew(names))
	}
}
