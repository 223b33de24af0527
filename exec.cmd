@rem `npm start` begins with `exec`, so that signals reach the server. cmd.exe has none, and finds this.
@%*
