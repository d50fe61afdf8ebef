"""An SMTP server that keeps each mail in the table "sent", and delivers none."""
import email
import email.policy
import socketserver
import sqlite3
import sys


def keep(recipients, data):
    mail = email.message_from_bytes(data, policy=email.policy.default)
    files = ",".join(part.get_filename() or "" for part in mail.iter_attachments())
    body = mail.get_body(("plain", "html"))
    with sqlite3.connect("data.db", timeout=10) as db:
        row = (",".join(recipients), mail["Subject"], body.get_content() if body else "", files)
        db.execute("insert into sent values (?, ?, ?, ?)", row)


class Session(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 sink\r\n")
        recipients = []
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"QUIT":
                self.wfile.write(b"221 bye\r\n")
                return
            if verb == b"RCPT":
                recipients.append(line.decode().partition("<")[2].partition(">")[0])
            if verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                keep(recipients, b"".join(self.until_dot()))
                recipients = []
            self.wfile.write(b"250 ok\r\n")

    def until_dot(self):
        for line in self.rfile:
            if line == b".\r\n":
                return
            yield line.removeprefix(b".")


socketserver.ThreadingTCPServer(("127.0.0.1", int(sys.argv[1])), Session).serve_forever()
