package io
type Reader interface { Read(p []byte) (int, error) }; type Writer interface { Write(p []byte) (int, error) }; type Closer interface { Close() error }
type Seeker interface { Seek(offset int64, whence int) (int64, error) }; type ReaderAt interface { ReadAt(p []byte, offset int64) (int, error) }
type WriterAt interface { WriteAt(p []byte, offset int64) (int, error) }; type ReaderFrom interface { ReadFrom(r Reader) (int64, error) }
type WriterTo interface { WriteTo(w Writer) (int64, error) }; type ByteReader interface { ReadByte() (byte, error) }
type ByteWriter interface { WriteByte(c byte) error }; type RuneReader interface { ReadRune() (rune, int, error) }
type StringWriter interface { WriteString(s string) (int, error) }
type ReadWriter interface { Reader; Writer }; type ReadCloser interface { Reader; Closer }; type WriteCloser interface { Writer; Closer }
type ReadSeeker interface { Reader; Seeker }; type ReadWriteCloser interface { Reader; Writer; Closer }; type ReadSeekCloser interface { Reader; Seeker; Closer }
