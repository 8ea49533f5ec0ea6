// Bouncy Castle as a user of its JCA providers sees it. Starting Java takes seconds, so one process
// serves every request: a line of tab-separated words, answered by "ok" or by an error's text.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Security;
import java.security.Signature;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import javax.crypto.KeyGenerator;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.BIKEParameterSpec;
import org.bouncycastle.pqc.jcajce.spec.LMSHSSKeyGenParameterSpec;
import org.bouncycastle.pqc.jcajce.spec.LMSKeyGenParameterSpec;
import org.bouncycastle.pqc.jcajce.spec.SNTRUPrimeParameterSpec;
import org.bouncycastle.pqc.jcajce.spec.XMSSMTParameterSpec;
import org.bouncycastle.pqc.jcajce.spec.XMSSParameterSpec;

/** Works on the files "key", "pub", "ciphertext", "secret", "message" and "signature". */
record BouncyCastlePeer(Path folder, String algorithm, String parameters) {

  /** A request is an operation, an ALGORITHM or ALGORITHM/PARAMETERS, and a folder. */
  public static void main(String[] arguments) throws IOException {
    Security.addProvider(new BouncyCastleProvider());
    Security.addProvider(new BouncyCastlePQCProvider());
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      String[] words = line.split("\t", 3);
      try {
        String[] names = (words[1] + "/").split("/", -1);
        new BouncyCastlePeer(Path.of(words[2]), names[0], names[1]).run(words[0]);
        System.out.println("ok");
      } catch (GeneralSecurityException | IOException | RuntimeException error) {
        System.out.println(error.toString().replace('\n', ' '));
      }
    }
  }

  private void run(String operation) throws GeneralSecurityException, IOException {
    switch (operation) {
      case "keygen" -> generate();
      case "encap" -> encapsulate();
      case "decap" -> decapsulate();
      case "sign" -> sign();
      case "verify" -> verify();
      default -> throw new IllegalArgumentException("there is no operation named " + operation);
    }
  }

  private void generate() throws GeneralSecurityException, IOException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
    if (algorithm.equals("BIKE")) generator.initialize(BIKEParameterSpec.fromName(parameters));
    if (algorithm.equals("SNTRUPrime")) {
      generator.initialize(SNTRUPrimeParameterSpec.fromName(parameters));
    }
    if (algorithm.equals("LMS") || algorithm.startsWith("XMSS")) generator.initialize(trees());
    KeyPair pair = generator.generateKeyPair();
    write("key", pair.getPrivate().getEncoded());
    write("pub", pair.getPublic().getEncoded());
  }

  /** For each level of LMS, TREE:ONE-TIME; for XMSS, HEIGHT:HASH or HEIGHT:LAYERS:HASH. */
  private AlgorithmParameterSpec trees() {
    if (algorithm.equals("LMS")) {
      return new LMSHSSKeyGenParameterSpec(
          Arrays.stream(parameters.split(","))
              .map(level -> LMSKeyGenParameterSpec.fromNames(level.split(":")[0], level.split(":")[1]))
              .toArray(LMSKeyGenParameterSpec[]::new));
    }
    String[] parts = parameters.split(":");
    int height = Integer.parseInt(parts[0]);
    return algorithm.equals("XMSS")
        ? new XMSSParameterSpec(height, parts[1])
        : new XMSSMTParameterSpec(height, Integer.parseInt(parts[1]), parts[2]);
  }

  private void encapsulate() throws GeneralSecurityException, IOException {
    KeyGenerator kem = KeyGenerator.getInstance(algorithm);
    kem.init(new KEMGenerateSpec.Builder(publicKey(), "AES", secretBits()).withNoKdf().build());
    var result = (SecretKeyWithEncapsulation) kem.generateKey();
    write("ciphertext", result.getEncapsulation());
    write("secret", result.getEncoded());
  }

  private void decapsulate() throws GeneralSecurityException, IOException {
    KeyGenerator kem = KeyGenerator.getInstance(algorithm);
    var request = new KEMExtractSpec.Builder(privateKey(), read("ciphertext"), "AES", secretBits());
    kem.init(request.withNoKdf().build());
    write("secret", kem.generateKey().getEncoded());
  }

  private void sign() throws GeneralSecurityException, IOException {
    Signature signer = Signature.getInstance(algorithm);
    signer.initSign(privateKey());
    signer.update(read("message"));
    write("signature", signer.sign());
  }

  private void verify() throws GeneralSecurityException, IOException {
    Signature verifier = Signature.getInstance(algorithm);
    verifier.initVerify(publicKey());
    verifier.update(read("message"));
    if (!verifier.verify(read("signature"))) {
      throw new GeneralSecurityException("the signature is not valid");
    }
  }

  private int secretBits() {
    return algorithm.contains("frodokem976") ? 192 : 256;
  }

  private PublicKey publicKey() throws GeneralSecurityException, IOException {
    return KeyFactory.getInstance(algorithm).generatePublic(new X509EncodedKeySpec(read("pub")));
  }

  private PrivateKey privateKey() throws GeneralSecurityException, IOException {
    return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(read("key")));
  }

  private byte[] read(String name) throws IOException {
    return Files.readAllBytes(folder.resolve(name));
  }

  private void write(String name, byte[] bytes) throws IOException {
    Files.write(folder.resolve(name), bytes);
  }
}
