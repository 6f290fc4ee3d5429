# SpamAssassin's Bayes alone, with no rules, in one process that keeps its connection.
# Reads "ACTION ID LENGTH\n" and a mail, where ACTION is spam, ham or check. Writes "SECONDS ANSWER\n".
use strict;
use warnings;
use Mail::SpamAssassin;
use Mail::SpamAssassin::PerMsgStatus;
use Time::HiRes qw(clock_gettime CLOCK_MONOTONIC);

my ($folder) = @ARGV;
my $assassin = Mail::SpamAssassin->new({
  rules_filename      => "$folder/bayes.cf",
  site_rules_filename => "$folder/site",
  userprefs_filename  => "$folder/user_prefs",
  userstate_dir       => $folder,
  dont_copy_prefs     => 1,
  local_tests_only    => 1,
});
$assassin->init(0);
$assassin->init_learner({caller_will_untie => 1});
my $bayes = $assassin->{bayes_scanner};
my $plugin = $assassin->call_plugins('learner_get_implementation');

sub check {
  my ($message) = @_;
  my $status = Mail::SpamAssassin::PerMsgStatus->new($assassin, $message);
  $message->extract_message_metadata($status);
  my $probability = $plugin->scan($status, $message);
  $status->finish;
  return $probability // 0.5;
}

$| = 1;
while (my $request = <STDIN>) {
  my ($action, $id, $length) = split ' ', $request;
  read(STDIN, my $mail, $length);

  my $started = clock_gettime(CLOCK_MONOTONIC);
  my $message = $assassin->parse($mail);
  my $answer = $action eq 'check' ? check($message) : $bayes->learn($action eq 'spam', $message, $id);
  $message->finish;
  my $seconds = clock_gettime(CLOCK_MONOTONIC) - $started;

  defined $answer or die "SpamAssassin could not learn $id\n";
  print "$seconds $answer\n";
}
