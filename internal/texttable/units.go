package texttable

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"greensim/sim"
)

// Units gives the size of a unit, spelt as in a Key, or 0 for an unknown one.
type Units func(unit string) float64

// TimeUnits are in seconds.
func TimeUnits(unit string) float64 {
	switch unit {
	case "unix", "epoch", "secs":
		return 1
	case "millisecond", "milliseconds", "millis", "msec", "msecs":
		unit = "ms"
	case "microsecond", "microseconds", "micros", "usec", "usecs":
		unit = "us"
	case "nanosecond", "nanoseconds", "nsec":
		unit = "ns"
	case "mins":
		unit = "min"
	case "hr", "hrs":
		unit = "h"
	}
	var size sim.Time
	if !isWord(unit) || size.UnmarshalText([]byte("1 "+unit)) != nil {
		return 0
	}
	return size.Seconds()
}

var speltSize = regexp.MustCompile(`^(?:([kmgt]i?)|([kmgt])(?:ilo|ega|iga|era)|([kmgt])[ie]b(i))?(bit|byte)s?$`)

// SizeUnits are in bytes.
func SizeUnits(unit string) float64 {
	if prefix, ok := strings.CutSuffix(unit, "b"); ok {
		unit = prefix + "B"
	} else if m := speltSize.FindStringSubmatch(unit); m != nil {
		bytes := SizeUnits(strings.Join(m[1:5], "") + "b")
		if m[5] == "bit" {
			return bytes / 8
		}
		return bytes
	}
	var size sim.Bytes
	if !isWord(unit) || size.UnmarshalText([]byte("1 "+unit)) != nil {
		return 0
	}
	return float64(size)
}

func isWord(text string) bool { return text != "" && !strings.ContainsAny(text, "0123456789_") }

// A Quantity is a column whose heading is a name, perhaps followed by a unit.
type Quantity struct {
	Names []string // as Keys; the first is the usual one
	Units Units    // nil if it has none
}

// Column returns the column to declare in a Layout.
func (q Quantity) Column() Column {
	return Column{Name: q.Names[0], Numeric: true, Matches: func(key string) bool {
		_, ok := q.scale(key)
		return ok
	}}
}

// Scale returns the size of the unit that a heading states, or 0 if it states none.
func (q Quantity) Scale(heading string) float64 {
	size, _ := q.scale(Key(heading))
	return size
}

// scale disregards the breaks within a name, so that SubmitTime is submit_time.
func (q Quantity) scale(key string) (size float64, ok bool) {
	const longestName = 4 // words
	words := strings.SplitN(key, "_", longestName+1)
	for n := len(words); n > 0; n-- {
		name, unit := strings.Join(words[:n], ""), strings.TrimPrefix(strings.Join(words[n:], "_"), "in_")
		switch known := slices.ContainsFunc(q.Names, func(known string) bool { return strings.ReplaceAll(known, "_", "") == name }); {
		case known && (unit == "" || zoneKey.MatchString(unit)): // [Reader.Zone] reads a zone
			return 0, true
		case known && q.Units != nil && q.Units(unit) > 0:
			return q.Units(unit), true
		}
	}
	return 0, false
}

var (
	withUnit  = regexp.MustCompile(`^(.*\d)\s*(\pL+)$`)
	clockTime = regexp.MustCompile(`^(?:(\d{1,5})-)?(\d{1,9}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)$`)
	// Bits matches a unit such as Mb or kb, which may mean bits or bytes. A name
	// such as size_kb has lost its capitals, and means bytes.
	Bits = regexp.MustCompile(`(?:^|\PL)[KMGT]i?b\b|\bki?b\b`)
)

// Amount reads a number in units of scale, or with a unit of its own. A
// missing value is NaN.
func (r *Reader) Amount(text string, scale float64, units Units) (float64, error) {
	x, err := r.Number(text)
	if err == nil || units == nil {
		return x * scale, err
	}
	if m := withUnit.FindStringSubmatch(text); m != nil && units(Key(m[2])) > 0 && !Bits.MatchString(m[2]) {
		x, err = r.Number(m[1])
		return x * units(Key(m[2])), err
	}
	if m := clockTime.FindStringSubmatch(text); m != nil && units("h") == 3600 {
		seconds, _ := parseWith(strings.Replace(m[4], ",", ".", 1), '.')
		return float64(whole(m[1]))*86400 + float64(whole(m[2]))*3600 + float64(whole(m[3]))*60 + seconds, nil
	}
	return 0, err
}

// Calendar is 1973 in seconds from 1970. Later times are taken to count from then.
const Calendar = 1e8

// Instant reads a date, as the time since 1970, or a time in units of scale.
// With a scale of 0 a plain number is in seconds. The text may not be missing.
func (r *Reader) Instant(text string, scale float64) (at sim.Time, isDate bool, err error) {
	const latest = 1e11 // the year 5138, or 1973 in milliseconds
	if at, ok := r.onLastDay(text); ok {
		return at, true, nil
	} else if date, ok := isoDate(text); ok {
		return SinceEpoch(date), true, nil
	}
	seconds, err := r.Amount(text, cmp.Or(scale, 1), TimeUnits)
	switch {
	case err != nil && !IsNumber(text):
		date, err := r.Date(text)
		if err == nil {
			r.rememberDay(text, date)
		}
		return SinceEpoch(date), true, err
	case err != nil:
		return at, false, err
	case !(math.Abs(seconds) <= latest):
		return at, false, fmt.Errorf("%.60s is too many seconds; put its unit in the heading, as in time_ms, or write dates as 2024-01-31 13:00", text)
	case seconds > Calendar: // a float holds no more than microseconds here
		return sim.Picoseconds(sim.Microsecond).Times(int64(math.Round(seconds * 1e6))), false, nil
	}
	return sim.Seconds(seconds), false, nil
}

// RefuseDayNumbers is for times written as numbers with no unit. It refuses
// those that may be dates from 2000 to 2050: a spreadsheet's count of days, or
// digits such as 20240131.
func RefuseDayNumbers(first, last sim.Time) error {
	const remedy = "save them as dates such as 2024-01-31, or end the heading with (s)"
	if first.Seconds() >= 36526 && last.Seconds() <= 54789 {
		return fmt.Errorf("times such as %g may be seconds, or a spreadsheet's dates: %s", first.Seconds(), remedy)
	}
	for _, layout := range []string{"20060102", "2006010215"} {
		isDate := func(at sim.Time) bool {
			date, err := time.Parse(layout, strconv.FormatFloat(at.Seconds(), 'f', -1, 64))
			return err == nil && date.Year() >= 2000 && date.Year() < 2050
		}
		if isDate(first) && isDate(last) {
			return fmt.Errorf("times such as %.0f may be seconds, or dates with no dashes: %s", first.Seconds(), remedy)
		}
	}
	return nil
}

// SinceEpoch returns the time from the start of 1970 to a date.
func SinceEpoch(date time.Time) sim.Time {
	seconds := date.Unix()
	at := sim.Picoseconds(sim.Second).Times(max(seconds, -seconds))
	if seconds < 0 {
		at = sim.Time{}.Sub(at)
	}
	return at.Add(sim.Picoseconds(int64(date.Nanosecond()) * sim.Nanosecond))
}

// IsNumber reports whether text is a number with either decimal mark.
func IsNumber(text string) bool {
	_, point := parseWith(text, '.')
	_, comma := parseWith(text, ',')
	return point || comma
}
