package logs

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Clock reads the time at the start of a line, in any of the forms that journalctl,
// syslog, klog and logrus use, and in many languages. A time without a zone is taken as UTC.
type Clock struct {
	// Today settles the year if no line has given one: the date is the latest one that is not in the future.
	Today time.Time

	// The latest date read, which most lines repeat.
	text string
	day  time.Time
	year int // the latest that was given
}

// longestDate is the most bytes that stand before the time of day.
const longestDate = 32

// StartsWithTime reports whether a line opens with a time of day, after at most a date.
func StartsWithTime(line []byte) bool {
	at := timeOfDay(line)
	if at < 0 {
		return false
	}
	words := 0
	for range bytes.FieldsSeq(line[:at]) {
		words++
	}
	return words <= 3 && (at == 0 || slices.ContainsFunc(line[:at], func(c byte) bool { return c-'0' < 10 }))
}

// timeOfDay returns where HH:MM:SS starts, or -1.
func timeOfDay(line []byte) int {
	digit := func(at int) bool { return line[at]-'0' < 10 }
	for at := 0; at <= longestDate && at+8 <= len(line); at++ {
		if line[at+2] == ':' && line[at+5] == ':' && digit(at) && digit(at+1) && digit(at+3) && digit(at+4) && digit(at+6) && digit(at+7) {
			return at
		}
	}
	return -1
}

// Time returns zero if the line has none.
func (c *Clock) Time(line []byte) time.Time {
	if bytes.HasPrefix(line, []byte(`{"`)) {
		return c.jsonTime(line)
	}
	at := timeOfDay(line)
	if at < 0 {
		return unixTime(line)
	}
	number := func(offset int) int { return int((line[at+offset]-'0')*10 + line[at+offset+1] - '0') }
	elapsed := time.Duration(number(0)*3600+number(3)*60+number(6)) * time.Second
	rest := line[at+8:]
	if len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') {
		unit := time.Second
		for rest = rest[1:]; len(rest) > 0 && rest[0]-'0' < 10; rest = rest[1:] {
			unit /= 10
			elapsed += unit * time.Duration(rest[0]-'0')
		}
	}
	for _, layout := range []string{"-07:00", "-0700"} {
		if len(rest) >= len(layout) && (rest[0] == '+' || rest[0] == '-') {
			if zoned, err := time.Parse(layout, string(rest[:len(layout)])); err == nil {
				_, offset := zoned.Zone()
				elapsed -= time.Duration(offset) * time.Second
				break
			}
		}
	}
	if string(line[:at]) != c.text {
		c.text = string(line[:at])
		c.day = c.date(c.text, rest)
	}
	if c.day.IsZero() {
		return time.Time{}
	}
	return c.day.Add(elapsed)
}

func (c *Clock) jsonTime(line []byte) time.Time {
	if _, rest, found := bytes.Cut(line, []byte(`"ts":`)); found && len(rest) > 0 && rest[0] != '"' {
		return unixTime(rest)
	}
	_, rest, _ := bytes.Cut(line, []byte(`"time":"`))
	if bytes.HasPrefix(rest, []byte("{")) {
		return time.Time{}
	}
	return c.Time(rest)
}

// unixTime reads seconds or milliseconds since 1970, with a fraction.
func unixTime(line []byte) time.Time {
	whole := bytes.IndexByte(line[:min(len(line), 14)], '.')
	if whole != 10 && whole != 13 {
		return time.Time{}
	}
	count, err := strconv.ParseInt(string(line[:whole]), 10, 64)
	switch {
	case err != nil:
		return time.Time{}
	case whole == 10:
		return time.Unix(count, 0).UTC()
	default:
		return time.UnixMilli(count).UTC()
	}
}

// date reads what stands before the time of day. dmesg puts the year after it.
func (c *Clock) date(text string, after []byte) time.Time {
	var numbers []int
	year, month := 0, 0
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(` -/.,["=年月日월일`, r) }) {
		word = strings.TrimSuffix(word, "T")
		if len(word) == 5 && strings.ContainsAny(word[:1], "IWEF") && word[1] <= '1' { // klog's level, month and day
			month, _ = strconv.Atoi(word[1:3])
			word = word[3:]
		}
		if number, err := strconv.Atoi(word); err != nil {
			if named := monthNamed(word); named != 0 {
				month = named // of two, the first was the day of the week
			}
		} else if len(word) == 4 {
			year = number
		} else {
			numbers = append(numbers, number)
		}
	}
	if month == 0 && len(numbers) == 2 {
		month, numbers = numbers[0], numbers[1:]
	}
	if month < 1 || month > 12 || len(numbers) != 1 {
		return time.Time{}
	}
	if len(after) >= 6 && after[5] == ']' && year == 0 {
		year, _ = strconv.Atoi(string(after[1:5]))
	}
	if c.year = cmp.Or(year, c.year); c.year != 0 {
		return time.Date(c.year, time.Month(month), numbers[0], 0, 0, 0, 0, time.UTC)
	}
	day := time.Date(c.Today.Year(), time.Month(month), numbers[0], 0, 0, 0, 0, time.UTC)
	if day.After(c.Today.AddDate(0, 0, 1)) {
		return day.AddDate(-1, 0, 0)
	}
	return day
}

// monthNamed knows the abbreviations of English and of the locales that most often appear in pasted journals.
func monthNamed(word string) int {
	word = strings.ToLower(word)
	for i, names := range [...]string{
		"jan ene gen sty oca янв січ led", "feb fév fev lut şub фев лют úno", "mar mär mrt mrz мар бер bře", "apr avr abr kwi nis апр кві dub",
		"may mai mag mei maj мая май тра kvě", "jun juin giu cze haz июн чер čen", "jul juil lug lip tem июл лип čec", "aug aoû ago sie ağu авг сер srp",
		"sep set wrz eyl сен вер zář", "oct okt ott out paź eki окт жов říj", "nov lis kas ноя лис", "dec dez déc dic des gru ara дек гру pro",
	} {
		for name := range strings.FieldsSeq(names) {
			if strings.HasPrefix(word, name) {
				return i + 1
			}
		}
	}
	return 0
}
