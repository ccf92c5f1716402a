import org.apache.activemq.ActiveMQConnectionFactory;

/** Takes the URL, the user and the password, and then for each message its queue, its text, a property and its value. */
public class SendByJms {
  public static void main(String[] args) throws Exception {
    var connection = new ActiveMQConnectionFactory(args[1], args[2], args[0]).createConnection();
    var session = connection.createSession(false, 1);
    for (int at = 3; at < args.length; at += 4) {
      var message = session.createTextMessage(args[at + 1]);
      message.setStringProperty(args[at + 2], args[at + 3]);
      session.createProducer(session.createQueue(args[at])).send(message);
    }
    connection.close();
  }
}
