package texttable

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"greensim/sim"
)

var (
	// A date is a day, perhaps a time of day, and perhaps a zone.
	datePattern = regexp.MustCompile(`(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(.+?)` +
		`(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9})\d*)?)? *([ap]m)? *(?:z|utc|gmt)? *(?:([+-]\d\d):?(\d\d)?)?)?$`)
	// In a slashed day, either the day or the month may come first.
	slashed = regexp.MustCompile(`(?:^|[^\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d`)
	// With dashes, a year of two digits may come first or last.
	shortYear = regexp.MustCompile(`^\d\d-\d\d?-\d\d$`)
	ordinal   = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
)

// ParseDate reads a date, in UTC unless it names a zone. It refuses one such
// as 01/02/2024.
func ParseDate(text string) (time.Time, error) { return parseDate(text, func() []byte { return nil }) }

// Date is ParseDate, but learns whether days or months come first from the
// other dates near the head of the file.
func (r *Reader) Date(text string) (time.Time, error) {
	return parseDate(text, func() []byte {
		if r.slashedDate == nil {
			r.slashedDate = []byte{}
			for _, m := range slashed.FindAllSubmatch(r.belowHeader(), -1) {
				if dayFirst, monthFirst := dayOrder(m[0]); dayFirst != monthFirst {
					r.slashedDate = m[0]
					break
				}
			}
		}
		return r.slashedDate
	})
}

// belowHeader leaves out titles, whose dates another program may have written.
func (r *Reader) belowHeader() []byte {
	lines := bytes.SplitAfterN(r.head, []byte("\n"), r.headerLine+1)
	return bytes.Join(lines[min(len(lines), r.headerLine):], nil)
}

// cutClock splits text that ends with a time of day such as 13:00 or 13:00:05.
func cutClock(text string) (day string, clock time.Duration, ok bool) {
	cut := strings.LastIndexAny(text, " T") + 1
	layout := time.TimeOnly
	if len(text)-cut <= len("15:04") {
		layout = "15:04"
	}
	if cut == 0 || len(text)-cut > len(time.TimeOnly) {
		return "", 0, false
	}
	t, err := time.Parse(layout, text[cut:])
	return text[:cut], t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)), err == nil
}

// rememberDay lets onLastDay read the next rows quickly, however the day is spelt.
func (r *Reader) rememberDay(text string, date time.Time) {
	if day, clock, ok := cutClock(text); ok {
		r.day, r.midnight = day, date.Add(-clock)
	}
}

func (r *Reader) onLastDay(text string) (sim.Time, bool) {
	if r.day == "" || !strings.HasPrefix(text, r.day) {
		return sim.Time{}, false
	}
	day, clock, ok := cutClock(text)
	return SinceEpoch(r.midnight.Add(clock)), ok && day == r.day
}

// dayOrder says which orders the slashed day in text rules in.
func dayOrder(text []byte) (dayFirst, monthFirst bool) {
	m := slashed.FindSubmatch(text)
	return m != nil && whole(string(m[1])) > 12, m != nil && whole(string(m[2])) > 12
}

// whole is 0 for a part that a pattern left out.
func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// isoDate is a quick way to read the usual spellings.
func isoDate(text string) (time.Time, bool) {
	if len(text) < len(time.DateTime) || text[4] != '-' {
		return time.Time{}, false
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

var errNotADate = errors.New("not a date such as 2024-01-31 13:00:00")

// IsDate reports whether text is a date, even one whose order is in doubt.
func IsDate(text string) bool {
	_, err := ParseDate(text)
	return !errors.Is(err, errNotADate)
}

func parseDate(text string, example func() []byte) (time.Time, error) {
	notADate := fmt.Errorf("%.60q is %w", text, errNotADate)
	m := datePattern.FindStringSubmatch(strings.Join(strings.Fields(text), " "))
	if m == nil {
		return time.Time{}, notADate
	}
	day, hour, minute, second := ordinal.ReplaceAllString(m[1], "$1"), whole(m[2]), whole(m[3]), whole(m[4])
	layouts := []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "2.1.06",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Jan 2 2006", "January 2 2006",
	}
	if shortYear.MatchString(day) {
		return time.Time{}, fmt.Errorf("%.60q may have its year first or last; write dates as 2024-01-31", text)
	}
	if parts := slashed.FindStringSubmatch(day); parts != nil {
		dayFirst, monthFirst := dayOrder(example())
		if !dayFirst && !monthFirst {
			dayFirst, monthFirst = dayOrder([]byte(day))
		}
		if !dayFirst && !monthFirst && whole(parts[1]) != whole(parts[2]) {
			return time.Time{}, fmt.Errorf("%.60q may have its day or its month first; write dates as 2024-01-31", text)
		}
		if day, layouts = strings.ReplaceAll(day, "-", "/"), []string{"1/2/2006", "1/2/06"}; dayFirst {
			layouts = []string{"2/1/2006", "2/1/06"}
		}
	}
	if hour > 24 || minute > 59 || second > 60 || m[6] != "" && hour > 12 {
		return time.Time{}, notADate
	} else if m[6] != "" {
		if hour %= 12; strings.EqualFold(m[6], "pm") {
			hour += 12
		}
	}
	zone := whole(m[7])*60 + whole(m[7][:min(1, len(m[7]))]+m[8]) // minutes
	for _, layout := range layouts {
		if t, err := time.Parse(layout, strings.ReplaceAll(day, ",", "")); err == nil {
			return time.Date(t.Year(), t.Month(), t.Day(), hour, minute-zone, second, whole((m[5] + "000000000")[:9]), time.UTC), nil
		}
	}
	return time.Time{}, notADate
}
