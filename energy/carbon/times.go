package carbon

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"greensim/internal/texttable"
	"greensim/sim"
)

var (
	// These match Keys. Only the plainest headings make a number with no unit a count of seconds.
	timeHeading = regexp.MustCompile(`(^|_)(time|date|datetime|timestamp|ts|from|start|utc|mtu|period|half_?hour)(_|$)|^(t|hours?|seconds?|minutes?|days?)(_|$)`)
	plainTime   = regexp.MustCompile(`^((sim|simulation|elapsed|start)_?)?(time(_?stamp)?|ts?|start|from|utc)(_utc)?$`)
	onlyTime    = regexp.MustCompile(`^(?:(?:time|date|stamp|ts?|from|start|utc|gmt|local|[ce]+s?t|mtu|period|interval|valid|point|settlement|hour|minutes?|day|dd|mm|yy|hh|ss|\d+)_?)+$`)
	endHeading  = regexp.MustCompile(`(^|_)(end(ing|time|date)?|until|stop)(_|$)|(^|_)to(_utc|_gmt)?$|^to_`)

	camelCase = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`)
	timeOfDay = regexp.MustCompile(`^\d\d?:\d\d`)
)

// A timeColumn says when each row starts.
type timeColumn struct {
	places   []int // of the time, or of a date and a time of day
	headings []string
	zone     texttable.Zone
	unit     float64 // of a number, in seconds; 0 if the heading has none
	counts   bool    // the heading says what a number counts
}

func (c timeColumn) String() string { return strings.Join(c.headings, " ") }

func unitOf(heading string) (unit float64, counts bool) {
	unit, sure := texttable.Units(texttable.TimeUnits).Of(heading)
	if !sure {
		return 0, false
	}
	return unit, unit > 0 || plainTime.MatchString(texttable.Key(heading))
}

func startOf(period string) string {
	start, _, _ := strings.Cut(period, " - ")
	return start
}

// How well a column would serve as the times.
const (
	unfit = iota
	namedOnly
	likely // dates under any heading, or numbers that a heading explains
	dated  // with dates, under words of time alone, unlike "updated at"
	datedUTC
)

func fitness(heading, cell string, first bool) int {
	key := texttable.Key(camelCase.ReplaceAllString(heading, "$1 $2"))
	named := timeHeading.MatchString(key)
	_, counts := unitOf(heading)
	number, _ := strconv.ParseFloat(cell, 64)
	isDate := texttable.IsDate(startOf(cell)) || number > texttable.Calendar && (named || key == "")
	switch {
	case endHeading.MatchString(key) && !hasWords(key, "from") && !hasWords(key, "start"):
		return unfit
	case isDate && onlyTime.MatchString(key) && hasWords(key, "utc"):
		return datedUTC
	case isDate && onlyTime.MatchString(key):
		return dated
	case isDate || counts && (named || first) && strings.ContainsAny(cell, "0123456789"):
		return likely
	case named:
		return namedOnly
	}
	return unfit
}

// findTimes chooses by the headings and the first row. Its errors follow the file's name.
func findTimes(table *texttable.Reader, cells []string, values int) (c timeColumn, err error) {
	header := table.Header()
	first := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
	ranks := make([]int, len(header))
	for i, heading := range header {
		if i != values {
			ranks[i] = fitness(heading, cells[i], i == first)
		}
	}
	best := slices.Max(ranks)
	at := slices.Index(ranks, best)
	if best == unfit {
		return c, fmt.Errorf("has no column of times at which rows start, among %.60q: give dates such as 2024-01-31 13:00, or numbers under a heading such as \"time (h)\"", header[:min(len(header), 20)])
	}
	c.places = []int{at}
	lacksClock := texttable.IsDate(startOf(cells[at])) && !strings.Contains(cells[at], ":")
	for i := range header {
		switch {
		case i == at || ranks[i] == unfit:
		case lacksClock && timeOfDay.MatchString(cells[i]):
			c.places, lacksClock = []int{at, i}, false
		case lacksClock && ranks[i] >= dated && strings.Contains(cells[i], ":"):
			c.places, lacksClock = []int{i}, false
		case ranks[i] == best && best < dated:
			return c, fmt.Errorf("may have its times in the column %.60q or in %.60q: keep one, with whole dates or times in it", header[at], header[i])
		}
	}
	for _, place := range c.places {
		c.headings = append(c.headings, header[place])
	}
	c.zone = table.Zone(c.String())
	c.unit, c.counts = unitOf(c.String())
	if err := texttable.CheckTitle(table.Title(), texttable.TimeUnits); err != nil && c.unit == 0 && best < dated && texttable.IsNumber(cells[at]) {
		return c, fmt.Errorf("has no unit in the heading %.60q, and %w", c, err)
	}
	return c, nil
}

func (c timeColumn) read(table *texttable.Reader, cells []string) (at sim.Time, isDate bool, err error) {
	when := cells[c.places[0]]
	if len(c.places) > 1 {
		when += " " + cells[c.places[1]]
	}
	if when = startOf(when); texttable.IsMissing(when) {
		return at, false, errors.New("it has no time")
	}
	switch at, isDate, err = table.Instant(when, c.unit); {
	case err != nil:
	case isDate:
		at, err = c.zone.UTC(when, at)
	case !c.counts && at.Seconds() <= texttable.Calendar && texttable.IsNumber(when):
		err = fmt.Errorf("the unit of the times in %.60q is in doubt: give dates such as 2024-01-31 13:00, or numbers under a heading such as \"time (h)\"", c)
	}
	return at, isDate, err
}
