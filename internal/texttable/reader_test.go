package texttable

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

var servers = Layout{Comment: '#', Columns: []Column{
	{Name: "name", Required: true},
	{Name: "idle_w", Aliases: []string{"w0"}, Required: true, Numeric: true},
}}

// readAll returns the first two columns as "text=number" pairs.
func readAll(text string, layout Layout) (string, error) {
	r, err := New(iotest.OneByteReader(strings.NewReader(text)), layout)
	if err != nil {
		return "", err
	}
	var rows []string
	for r.Next() {
		x, err := r.Need(1)
		if err != nil {
			return "", err
		}
		rows = append(rows, fmt.Sprint(r.Text(0), "=", x))
	}
	return strings.Join(rows, " "), r.Err()
}

func packed(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.String()
}

func TestEverySpellingGivesTheSameRows(t *testing.T) {
	const clean = "name,idle_w\na,1234.5\nb,7\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{
		clean, "\ufeff" + clean, utf16, packed(clean), strings.TrimSpace(clean),
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"Name;Idle (W)\na;1.234,5\nb;7\n;\n",
		"My \"best\" servers, 2024\n\n W0 \tnote\tNAME\n1 234,5\t\xe9\t a \n\n7\t\tb\n",
		"# it's \"new\nname|w0\na|1,234.5\n# b|8\nb|7\n",
		"# name,w0\n\n# a,\"b\na,1234.5\n#\nb,7\n# end",
		"name  idle_w\n a 1.2345e3\n b 7 # spare\n",
	} {
		if got, err := readAll(text, servers); got != "a=1234.5 b=7" {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"; a;b\n a  1234.5\n\nb 7", "a\t1234,5\t\nb\t7\t\n", "a,1234.5\r\nb,7\r\n", ",,a,1234.5\n,,b,7\n",
		",0,1\n0,a,1234.5\n1,b,7\n", "0;1;2;3;4\na;1234,5;0;0;0\nb;7;0;0;0\n",
	} {
		if got, err := readAll(text, Layout{Comment: ';'}); got != "a=1234.5 b=7" {
			t.Errorf("with no header, %q gives %q, %v", text, got, err)
		}
	}
}

func TestDoubtIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"name;w0\na;1.234\n":          `line 2: w0: "1.234" may be 1.234 or 1234`,
		"name;w0\na;1,5\nb;1.5\n":     `line 3: w0: "1.5" is not a number with the decimal mark ','`,
		"name,w0\r\na,1\r\n\r\nb,1,5": "line 4 has 3 cells, but the header has 2",
		"w0,name\n# a\n\n#REF!,a\n":   `line 4: w0: "#REF!" is not a number`,
		"name,w0\na,Inf\n":            `"Inf" is not a number`,
		"name,w0\na,1e999\n":          `"1e999" is not a number`,
		"name,w0\na,0x10\n":           `"0x10" is not a number`,
		"name,w0\na,\n":               "line 2: w0 has no value",
		"name,w0,idle w\n":            "two columns are named idle_w",
		"name,watts\n":                "no header with the column idle_w",
		"":                            "no header with the column name",
		"PK\x03\x04\x00":              "not text",
		"name,w0\n\xe9,1\n":           "line 2: it is not UTF-8",
		"name,w0\n\"a,1\nb,2\n":       "line 2: extraneous or missing",
		packed("name,w0\na,1\n")[:25]: "cut short",
		"name,w0\n\"" + strings.Repeat("a\n", maxRow): "a row is longer than 1 MiB",
	} {
		if _, err := readAll(text, servers); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %s", text, err, want)
		}
	}
}

func TestAnyTextIsReadOrRefused(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"name", "w0", ",", ";", "\t", " ", "\n", "\r", "\"", "#", "1", ".", "e", "-"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		for _, layout := range []Layout{servers, {}} {
			if got, _ := readAll("name,w0\n"+text, layout); strings.Contains(got, "NaN") || strings.Contains(got, "Inf") {
				t.Fatal(got)
			}
		}
	})
}
