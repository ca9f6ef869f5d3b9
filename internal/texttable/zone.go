package texttable

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"greensim/sim"
)

// The names of zones, in capitals. Most stand for two offsets, or for several places.
const zoneNames = `(?:[CEW]ES?|[CEMP][SD]|[BIJK]S|A[CEW][SD]|NZ[SD]|HK|SG)T|MES?Z|MSK|LOCAL(?:TIME)?|EASTERN|PACIFIC`

var (
	namedZone = regexp.MustCompile(`(?:^|\PL)(` + zoneNames +
		`|(?i:local|(?:africa|america|asia|australia|europe|etc|us)/\w+)|(?:UTC|GMT)(?:_\d+|_PLUS|_MINUS|.\d+[.,]\d+))(?:\PL|$)`)
	offsetZone = regexp.MustCompile(`(?:UTC|GMT|\() *([+−–-]) *(1[0-4]|0?\d)(?::?([0-5]\d))?(?:\D|$)|UTC|GMT`)
	zoneKey    = regexp.MustCompile(`^(?i)(?:UTC|GMT|` + zoneNames + `)(?:_(?:\d+|` + zoneNames + `))*$`)
	notAPlace  = regexp.MustCompile(`(?i)\d|yy|hh|start|begin|from|year|hourly|^(iso|z|zulu)$`)
	speltZone  = regexp.MustCompile(`(?i)\b(european|eastern|central|mountain|pacific|standard|summer|daylight|local) times?\b`)
	plainLocal = regexp.MustCompile(`(?i)local`)
	zonedClock = regexp.MustCompile(`\d:\d\d[\d:.]* *(?:[AP]M *)?(?:(?:UTC|GMT) *[+-] *[\d:]+|[A-Z]+)`) // such as the time of an export
	ownZone    = regexp.MustCompile(`(?i)\d:\d\d[\d:.,]* *([ap]m)? *(z|utc|gmt|[+-]\d\d)`)
)

// A Zone is what a file says of the dates in a column that give no offset of their own.
type Zone struct {
	ahead sim.Time // of UTC
	name  string   // of a zone whose offset is in doubt
}

// Zone returns the zone of the first heading to state one, or else UTC. Unknown
// words in brackets may be a place, and a title's zone may be that of its own date.
func (r *Reader) Zone(headings ...string) Zone {
	for _, heading := range headings {
		if z, found := zoneIn(strings.ToUpper(width.Fold.String(heading))); found {
			return z
		} else if m := bracketed.FindStringSubmatch(heading); m != nil && !notAPlace.MatchString(m[1]) && TimeUnits(Key(m[1])) == 0 {
			return Zone{name: m[1]}
		}
	}
	for line := range strings.Lines(zonedClock.ReplaceAllString(r.Title(), "")) {
		phrases := append(Stated(line), plainLocal.ReplaceAllString(line, ""))
		if speltZone.MatchString(line) || slices.ContainsFunc(phrases, func(phrase string) bool { z, _ := zoneIn(phrase); return z != Zone{} }) {
			return Zone{name: strings.Trim(line, "#,; \t\r\n")}
		}
	}
	return Zone{}
}

func zoneIn(text string) (z Zone, found bool) {
	if m := namedZone.FindStringSubmatch(text); m != nil && !strings.EqualFold(m[1], "Etc/UTC") {
		return Zone{name: m[1]}, true
	}
	m := offsetZone.FindStringSubmatch(text)
	if m == nil {
		return z, false
	}
	seconds := whole(m[2])*3600 + whole(m[3])*60
	if m[1] != "+" {
		seconds = -seconds
	}
	return Zone{ahead: sim.Seconds(float64(seconds))}, true
}

// UTC corrects the instant at which a date, spelt as text, was read.
func (z Zone) UTC(text string, at sim.Time) (sim.Time, error) {
	switch {
	case z == Zone{} || ownZone.MatchString(text):
		return at, nil
	case z.name != "":
		return at, fmt.Errorf("%.60q leaves the zone of the times in doubt: export them in UTC, or head them with a fixed offset alone, as in time (UTC+1)", z.name)
	}
	return at.Sub(z.ahead), nil
}
